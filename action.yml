name: IronLint
description: Judges a pull request by the policy of its base, with IronLint's checks and guards.

inputs:
  release:
    description: >-
      The URL of a release archive, or of the directory that holds the archives. By default, the
      release that has the tag by which this action is used.
    default: ""
  sha256:
    description: The archive's checksum. By default, the one that is published beside it.
    default: ""
  base:
    description: The revision to judge by. By default, the base of the pull request or merge group.
    default: ""
  advisory-label:
    description: When this label is added to the pull request, what the guards find does not fail the job.
    default: ironlint-advisory
  working-directory:
    description: Where the repository is checked out.
    default: .

runs:
  using: composite
  steps:
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: bash "$GITHUB_ACTION_PATH/packaging/action.sh"
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
        INPUT_RELEASE: ${{ inputs.release }}
        INPUT_SHA256: ${{ inputs.sha256 }}
        INPUT_BASE: ${{ inputs.base || github.event.merge_group.base_sha }}
        LABEL_IS_NEW: ${{ github.event.action == 'opened' || (github.event.action == 'labeled' && github.event.label.name == inputs.advisory-label) }}
        HAS_LABEL: ${{ contains(github.event.pull_request.labels.*.name, inputs.advisory-label) }}
