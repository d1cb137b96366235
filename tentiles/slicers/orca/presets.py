"""Which of the program's presets a file may name."""

from ...plates.printer import Presets, Printer
from ...plates.settings import PrintSettings


def known_presets(printer: Printer, settings: PrintSettings) -> Presets | None:
    """Those that the settings' slicer has for a printer with the settings' nozzle."""
    presets = printer.presets.get(settings.printer.slicer)
    if presets is None or presets.nozzles[0] != settings.nozzle:
        return None
    return presets


def project_presets(settings: PrintSettings) -> Presets | None:
    """Those that a project names; None where they cannot be relied on."""
    printer = settings.printer
    if not printer.has_stock_bed or (settings.is_multi_material and not printer.feeds_filaments):
        return None
    return known_presets(printer, settings)


def prints_by_object(settings: PrintSettings) -> bool:
    """By object there is no wipe tower, so the printer must purge without one."""
    return settings.printer.purges_without_tower and project_presets(settings) is not None
