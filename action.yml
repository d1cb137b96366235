name: Validate meshes
description: Check STL, 3MF, OBJ and PLY files with tentiles' validator, with no CAD kernel to download.
branding:
  icon: box
  color: blue

inputs:
  paths:
    description: Files and folders to check, one on each line.
    default: .
  level:
    description: exact or printable. Empty leaves it to the repository's settings.
    default: ""
  printer:
    description: A printer to check against, such as prusa-mk3s.
    default: ""
  baseline:
    description: A baseline file. Only new or worse findings then fail.
    default: ""
  pictures:
    description: A folder in which to draw each failing object, and each change of shape.
    default: ""
  against:
    description: A commit, branch or tag, which is fetched. Only files that differ from it are checked.
    default: ""
  options:
    description: More options for tentiles validate, with spaces between them, such as --strict.
    default: ""

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.11"
        update-environment: false

    - name: Install the validator
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/tentiles"
        cd "$RUNNER_TEMP/tentiles"
        export PATH="$PWD/bin:$PWD/Scripts:$PATH"
        cd "$GITHUB_ACTION_PATH"
        pip install --no-deps -r requirements-validator.txt .

    - name: Validate
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        LEVEL: ${{ inputs.level }}
        PRINTER: ${{ inputs.printer }}
        BASELINE: ${{ inputs.baseline }}
        PICTURES: ${{ inputs.pictures }}
        AGAINST: ${{ inputs.against }}
        OPTIONS: ${{ inputs.options }}
      run: |
        home=$(cd "$RUNNER_TEMP/tentiles" && pwd)
        export PATH="$home/bin:$home/Scripts:$PATH"
        read -r -a words <<< "${OPTIONS//$'\n'/ }"
        if [ -n "$LEVEL" ]; then words+=("--level=$LEVEL"); fi
        if [ -n "$PRINTER" ]; then words+=("--printer=$PRINTER"); fi
        if [ -n "$BASELINE" ]; then words+=("--baseline=$BASELINE"); fi
        if [ -n "$PICTURES" ]; then words+=("--pictures=$PICTURES"); fi
        if [ -n "$AGAINST" ]; then
          if ! git rev-parse --quiet --verify --end-of-options "$AGAINST^{commit}" > /dev/null; then
            depth=()
            if [ "$(git rev-parse --is-shallow-repository)" = true ]; then depth=(--depth=1); fi
            # If it cannot be fetched, tentiles checks every file and says why.
            if git fetch --no-tags "${depth[@]}" -- origin "${AGAINST#origin/}"; then
              AGAINST=$(git rev-parse FETCH_HEAD)
            fi
          fi
          words+=("--against=$AGAINST")
        fi
        words+=(--)
        while read -r path; do
          if [ -n "$path" ]; then words+=("$path"); fi
        done <<< "$PATHS"
        tentiles validate --markdown "$GITHUB_STEP_SUMMARY" "${words[@]}"
