"""STL text and 3MF packages, written here and not by tentiles, as other programs write them."""

import trimesh
from support import write_zip

CUBE = trimesh.creation.box(bounds=[(0, 0, 0), (10, 10, 10)])
CORE = "http://schemas.microsoft.com/3dmanufacturing/core/2015/02"
RELATION = "http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"
OPC = "http://schemas.openxmlformats.org/package/2006"
PRODUCTION = (
    'xmlns:p="http://schemas.microsoft.com/3dmanufacturing/production/2015/06" '
    'requiredextensions="p"'
)
CONTENT_TYPES = f"""<Types xmlns="{OPC}/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
</Types>"""


def text_stl(triangles, name="cube"):
    facets = []
    for triangle in triangles:
        corners = "".join(f"   vertex {x:e} {y:e} {z:e}\n" for x, y, z in triangle)
        facets.append(f" facet normal 0 0 0\n  outer loop\n{corners}  endloop\n endfacet\n")
    return f"solid {name}\n{''.join(facets)}endsolid {name}\n".encode()


def mesh_object(number=1, faces=CUBE.faces, extra='type="model"', vertices=CUBE.vertices):
    points = "".join(f'<vertex x="{x}" y="{y}" z="{z}"/>' for x, y, z in vertices)
    triangles = "".join(f'<triangle v1="{a}" v2="{b}" v3="{c}"/>' for a, b, c in faces)
    mesh = f"<mesh><vertices>{points}</vertices><triangles>{triangles}</triangles></mesh>"
    return f'<object id="{number}" {extra}>{mesh}</object>'


def assembly(number, *components):
    inside = "".join(f"<component {component}/>" for component in components)
    return f'<object id="{number}"><components>{inside}</components></object>'


def at(number, x=0, y=0, z=0, mirror=1):
    return f'objectid="{number}" transform="{mirror} 0 0 0 1 0 0 0 1 {x} {y} {z}"'


def model(resources, *items, head="", metadata=()):
    notes = "".join(f'<metadata name="{name}">{text}</metadata>' for name, text in metadata)
    build = "".join(f"<item {item}/>" for item in items)
    body = f"{notes}<resources>{resources}</resources><build>{build}</build>"
    return f'<model xmlns="{CORE}" {head}>{body}</model>'


def relations(*targets):
    rows = "".join(
        f'<Relationship Id="r{number}" Target="{target}" Type="{RELATION}"/>'
        for number, target in enumerate(targets)
    )
    return f'<Relationships xmlns="{OPC}/relationships">{rows}</Relationships>'


def write_package(path, text, more=None):
    frame = {"[Content_Types].xml": CONTENT_TYPES, "_rels/.rels": relations("/3D/a.model")}
    return write_zip(path, frame | {"3D/a.model": text} | (more or {}))
