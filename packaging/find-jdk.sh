#!/usr/bin/env bash
# Prints the home of a JDK 25 or later.
set -u

for jdk in "${JAVA_HOME:-}" \
  "$(java -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java.home = //p')" \
  /usr/lib/jvm/* /usr/java/* /opt/* /opt/java/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
  {/opt/homebrew,/usr/local}/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
  /home/linuxbrew/.linuxbrew/opt/openjdk*/libexec \
  "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* \
  "${HOME:-}"/.local/share/mise/installs/java/* "${HOME:-}"/.asdf/installs/java/* \
  "${HOME:-}"/Library/Java/JavaVirtualMachines/*/Contents/Home; do
  [[ -x $jdk/bin/jlink && -f $jdk/release ]] || continue
  major=$(sed -n 's/^JAVA_VERSION="\([0-9]*\).*/\1/p' "$jdk/release")
  if ((${major:-0} >= 25)); then
    echo "$jdk"
    exit 0
  fi
done
echo "error: no JDK 25 found. Install one (https://adoptium.net), or set JAVA_HOME to yours." >&2
exit 1
