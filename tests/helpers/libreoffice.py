"""LibreOffice Calc, as an independent reader and writer of spreadsheets."""

import os
import subprocess

from support import members, write_zip

# Commas, quotation marks, UTF-8, American English, and each cell as it is shown.
_FILTERS = {"csv": "csv:Text - txt - csv (StarCalc):44,34,76,1,,1033,false,true,true"}


def saved_as(suffix, files, folder):
    """Save each file again in `folder`, in one start. Gives the new files by their stems."""
    profile = (folder.parent / "libreoffice").as_uri()
    command = ["soffice", f"-env:UserInstallation={profile}", "--headless"]
    command += ["--convert-to", _FILTERS.get(suffix, suffix), "--outdir", folder, *files]
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    subprocess.run(command, check=True, capture_output=True, timeout=300, env=environment)
    saved = {file.stem: folder / f"{file.stem}.{suffix}" for file in files}
    assert all(file.is_file() for file in saved.values())
    return saved


def leave_open(ods, sheet):
    """Note which sheet is in front, as LibreOffice does only when it has a window."""
    start = '<config:config-item-set config:name="ooo:view-settings">'
    view = (
        '<config:config-item-map-indexed config:name="Views"><config:config-item-map-entry>'
        f'<config:config-item config:name="ActiveTable" config:type="string">{sheet}'
        "</config:config-item></config:config-item-map-entry></config:config-item-map-indexed>"
    )
    files = members(ods)
    files["settings.xml"] = files["settings.xml"].replace(start.encode(), (start + view).encode())
    write_zip(ods, files)
