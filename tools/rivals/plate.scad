// One default plate as an OpenSCAD user would write it. The benchmark puts the font beside this file.
use <font.ttf>
$fn = 32;

module face(inset) offset(r = max(2 - inset, 0.01)) square(20 - 2 * max(inset, 2), center = true);

module tile(value) {
    hull() {
        linear_extrude(0.01) face(0.5);
        translate([0, 0, 0.5]) linear_extrude(3.45) face(0);
    }
    translate([0, 0, 3.95]) linear_extrude(0.15) {
        text(str(value), size = 11, font = "Atkinson Hyperlegible:style=Bold", halign = "center", valign = "center");
        difference() { face(0.8); face(1.7); }
    }
}

for (value = [1 : 3], column = [0 : 4]) translate([44 + 23 * column, 136 - 23 * value, 0]) tile(value);
