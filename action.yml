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
    description: A commit, branch or tag, which is fetched. Only files that changed since are checked.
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
        # Outside GitHub's own runners, this Python does not find its library by itself.
        export LD_LIBRARY_PATH="${PYTHON%/*/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        "$PYTHON" -m venv "$RUNNER_TEMP/tentiles"
        cd "$RUNNER_TEMP/tentiles"
        export PATH="$PWD/bin:$PWD/Scripts:$PATH"
        cd "$GITHUB_ACTION_PATH"
        pip install --no-deps -r requirements-validator.txt .

    - name: Validate
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        PATHS: ${{ inputs.paths }}
        LEVEL: ${{ inputs.level }}
        PRINTER: ${{ inputs.printer }}
        BASELINE: ${{ inputs.baseline }}
        PICTURES: ${{ inputs.pictures }}
        AGAINST: ${{ inputs.against }}
        OPTIONS: ${{ inputs.options }}
      run: |
        export LD_LIBRARY_PATH="${PYTHON%/*/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        home=$(cd "$RUNNER_TEMP/tentiles" && pwd)
        export PATH="$home/bin:$home/Scripts:$PATH"
        read -r -a words <<< "${OPTIONS//$'\n'/ }"
        if [ -n "$LEVEL" ]; then words+=("--level=$LEVEL"); fi
        if [ -n "$PRINTER" ]; then words+=("--printer=$PRINTER"); fi
        if [ -n "$BASELINE" ]; then words+=("--baseline=$BASELINE"); fi
        if [ -n "$PICTURES" ]; then words+=("--pictures=$PICTURES"); fi
        if [ -n "$AGAINST" ]; then
          is_shallow() { [ "$(git rev-parse --is-shallow-repository)" = true ]; }
          is_here() { git rev-parse --quiet --verify --end-of-options "$AGAINST^{commit}"; }
          if [[ "$AGAINST" != HEAD[~^]* ]] && ! is_here > /dev/null; then
            depth=()
            if is_shallow; then depth=(--depth=1); fi
            # If it cannot be fetched, tentiles checks every file and says why.
            if git fetch --no-tags "${depth[@]}" -- origin "${AGAINST#origin/}"; then
              AGAINST=$(git rev-parse FETCH_HEAD)
            fi
          fi
          # The comparison starts where the two histories part, so that much of them is needed.
          for more in 1 30 1000; do
            if ! is_shallow || git merge-base -- HEAD "$AGAINST" > /dev/null 2>&1; then break; fi
            if ! other=$(is_here) && [[ "$AGAINST" != HEAD[~^]* ]]; then break; fi
            tips=("$(git rev-parse HEAD)" ${other:+"$other"})
            git fetch --no-tags --deepen="$more" -- origin "${tips[@]}" || break
          done
          words+=("--against=$AGAINST")
        fi
        words+=(--)
        while read -r path; do
          if [ -n "$path" ]; then words+=("$path"); fi
        done <<< "$PATHS"
        tentiles validate --markdown "$GITHUB_STEP_SUMMARY" "${words[@]}"
