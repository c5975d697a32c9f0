# What coding agents may write in this project. `ironlint schema` explains every key.
# After a change, run `ironlint test` to try the examples and `ironlint trust` to approve it.
checks:
  no-merge-markers:
    files: "*"
    forbid: '^(<{7}|>{7}) '
    message: Resolve the conflict and remove its markers.
    examples:
      block: ["<<<<<<< HEAD\nours\n=======\ntheirs\n>>>>>>> topic\n"]
      pass: ["Heading\n=======\n"]

  # Any command can be a check. It gets the new content on stdin, and refuses by failing.
  # no-console:
  #   files: "**/*.ts"
  #   run: "! grep -n 'console.log'"
  #   baseline: true
