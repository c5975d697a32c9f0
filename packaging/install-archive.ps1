# Installs IronLint from a release archive, with no JDK and no build. It needs Git for Windows,
# whose bash runs the launcher and the checks.
param(
    [Parameter(Mandatory = $true)][string]$Url,
    [string]$Prefix = (Join-Path $HOME '.local'),
    [string]$Sha256
)
$ErrorActionPreference = 'Stop'
$ProgressPreference = 'SilentlyContinue'

$onWindows = $env:OS -eq 'Windows_NT'
$bash = 'bash'
if ($onWindows) {
    # The bash.exe on PATH is often WSL's, so look beside git.
    $git = Get-Command git -ErrorAction SilentlyContinue
    $bash = if ($git) { Join-Path (& $git --exec-path) '../../../bin/bash.exe' }
    if (-not $bash -or -not (Test-Path -LiteralPath $bash)) {
        throw 'Git Bash is missing. Install Git for Windows from https://git-scm.com.'
    }
    $bash = (Resolve-Path -LiteralPath $bash).Path
}
if (-not $Url.EndsWith('.tar.gz')) {
    $Url = $Url.TrimEnd('/') + '/ironlint-windows-x64.tar.gz'
}

$scratch = Join-Path ([IO.Path]::GetTempPath()) ([IO.Path]::GetRandomFileName())
New-Item -ItemType Directory -Path $scratch | Out-Null
try {
    if (-not $Sha256) {
        $checksum = Join-Path $scratch 'checksum'
        Invoke-WebRequest -UseBasicParsing -Uri "$Url.sha256" -OutFile $checksum
        $Sha256 = ((Get-Content -LiteralPath $checksum -Raw).Trim() -split '\s')[0]
    }
    $archive = Join-Path $scratch 'archive'
    Invoke-WebRequest -UseBasicParsing -Uri $Url -OutFile $archive
    $actual = (Get-FileHash -Algorithm SHA256 -LiteralPath $archive).Hash
    if ($actual -ne $Sha256) {
        throw "The archive's checksum is $actual, not $Sha256. Nothing was installed."
    }
    tar -xzf $archive -C $scratch
    if ($LASTEXITCODE) { throw "$Url is not an IronLint archive. Nothing was installed." }
    & $bash "$scratch/ironlint/place.sh".Replace('\', '/') $Prefix.Replace('\', '/') "archive=$Url"
    if ($LASTEXITCODE) { throw 'The archive could not be installed.' }
    if ($onWindows) {
        # Lets PowerShell and cmd start the launcher.
        Set-Content -LiteralPath (Join-Path $Prefix 'bin/ironlint.cmd') -Value "@`"$bash`" `"%~dp0ironlint`" %*"
    }
}
finally {
    Remove-Item -LiteralPath $scratch -Recurse -Force
}
