"""Which of the program's system presets a file may name."""

from ...design.settings import PrintSettings
from ...printers.printer import Presets, Printer

_PRESETS_NOZZLE = 0.4


def known_presets(printer: Printer, settings: PrintSettings) -> Presets | None:
    """Those that the settings' slicer has for a printer with the settings' nozzle."""
    if settings.nozzle != _PRESETS_NOZZLE:
        return None
    return printer.presets.get(settings.printer.slicer)


def project_presets(settings: PrintSettings) -> Presets | None:
    """Those that a project names; None where they cannot be relied on."""
    printer = settings.printer
    presets = known_presets(printer, settings)
    if presets is None or not presets.printer or not printer.has_stock_bed:
        return None
    if settings.is_multi_material and not printer.feeds_filaments:
        return None
    return presets
