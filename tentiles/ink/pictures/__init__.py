"""SVG files as flat ink: drawn as a browser shows them, or refused with what to do.

Nothing that would be seen is skipped. Where renderers disagree on a whole feature, such as a CSS
transform, the file is refused. In details the SVG standard decides.

No library draws a whole SVG rightly as outlines. svgelements 1.9 draws unused symbols and ignores
some CSS, with no error. picosvg 0.23 refuses style, symbol and switch. The stroker of skia-pathops
0.9 leaves holes in tight curves.
"""
