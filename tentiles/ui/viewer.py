"""The 3D view."""

from typing import Any

from nicegui import ui
from nicegui.elements.scene import Object3D

from ..paper.preview import TABLE

_FIELD_OF_VIEW = 30
_FROM = (-0.12, -0.62, 0.78)
_DISTANCE = 3.9  # in radii of the model: it just fills the view's height


class _Models(Object3D, component="models.js"):
    def __init__(self) -> None:
        super().__init__(None)

    def show(self, scene: dict[str, Any]) -> None:
        self.args = [scene]  # what a view gets that starts late, or starts again
        self.run_method("show", scene)


class Viewer:
    def __init__(self) -> None:
        camera = ui.scene.perspective_camera(fov=_FIELD_OF_VIEW, near=8, far=20000)
        with ui.scene(
            grid=False, camera=camera, background_color=TABLE, fps=30, click_events=[]
        ) as self._scene:
            self._models = _Models()
        self._scene.classes("w-full h-full")
        self._framed: tuple[str, float] = ("", 1)

    def show(self, scene: dict[str, Any], view: str, key: str) -> None:
        self._models.show(scene | {"key": key})
        # Keep the user's camera while the model still suits it, so that a change of size can be seen.
        if view != self._framed[0] or not 0.6 < scene["reach"] / self._framed[1] < 1.15:
            self._framed = view, scene["reach"]
            x, y, z = (
                at + _DISTANCE * scene["reach"] * way
                for at, way in zip(scene["centre"], _FROM, strict=True)
            )
            look_x, look_y, look_z = scene["centre"]
            self._scene.move_camera(x, y, z, look_x, look_y, look_z, duration=0)
