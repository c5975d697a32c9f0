# For pre-commit and prek. IronLint itself must be installed: see docs/git-and-ci.md.
- id: ironlint
  name: IronLint
  description: Runs the checks of .ironlint.yml on what the commit would record.
  entry: ironlint check --staged
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
