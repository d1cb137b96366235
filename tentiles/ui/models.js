// The meshes of views.py as one object of NiceGUI's scene. A new set replaces the old in one step.
import { THREE } from "nicegui-scene";

const bytes = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
const linear = Array.from({ length: 256 }, (_, value) => new THREE.Color().setRGB(value / 255, 0, 0, "srgb").r);
const painted = new THREE.MeshBasicMaterial({ vertexColors: true });
const plain = new Map();

function piece({ corners, colours, places }) {
  const positions = new Float32Array(bytes(corners).buffer);
  const faces = bytes(colours);
  const lit = positions.map((_, index) => linear[faces[3 * Math.floor(index / 9) + (index % 3)]]);
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute("position", new THREE.BufferAttribute(positions, 3));
  geometry.setAttribute("color", new THREE.BufferAttribute(lit, 3));
  const mesh = new THREE.InstancedMesh(geometry, painted, places.length);
  places.forEach((place, index) => mesh.setMatrixAt(index, new THREE.Matrix4().fromArray(place)));
  return mesh;
}

function sheet([x0, y0, x1, y1, z, color]) {
  const geometry = new THREE.PlaneGeometry(x1 - x0, y1 - y0).translate((x0 + x1) / 2, (y0 + y1) / 2, z);
  if (!plain.has(color)) plain.set(color, new THREE.MeshBasicMaterial({ color }));
  return new THREE.Mesh(geometry, plain.get(color));
}

export default class Models {
  create_mesh(scene) {
    this.group = new THREE.Group();
    if (scene) this.show(scene);
    return this.group;
  }

  show({ meshes, sheets, key }) {
    for (const old of this.group.children) {
      old.geometry.dispose();
      old.dispose?.();
    }
    this.group.clear().add(...meshes.map(piece), ...sheets.map(sheet));
    // Tests and the benchmark read this to know what has really been drawn.
    const first = this.group.children[0];
    first.frustumCulled = false;
    first.geometry.computeBoundingBox();
    const width = first.geometry.boundingBox.max.x - first.geometry.boundingBox.min.x;
    first.onAfterRender = () => {
      Object.assign(document.body.dataset, { drawn: key, width: width.toFixed(1) });
      first.onAfterRender = () => {};
    };
  }
}
