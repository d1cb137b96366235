// The 3D view of a scene from views.py. It draws only when something has changed.
import { OrbitControls, THREE } from "nicegui-scene";
import { bytesOf } from "./api.js";

const FIELD_OF_VIEW = 30;
const SEEN_FROM = new THREE.Vector3(-0.12, -0.62, 0.78).normalize();
const UP = new THREE.Vector3(0, 0, 1);
const SPACE_AROUND = 1.2;
const LINEAR = Array.from({ length: 256 }, (_, byte) => {
  return new THREE.Color().setRGB(byte / 255, 0, 0, THREE.SRGBColorSpace).r;
});
const PAINTED = new THREE.MeshBasicMaterial({ vertexColors: true });

function piece({ corners, colours, places }) {
  const positions = new Float32Array(bytesOf(corners).buffer);
  const ofTriangles = bytesOf(colours);
  const ofCorners = positions.map((_, index) => {
    const triangle = Math.floor(index / 9);
    return LINEAR[ofTriangles[3 * triangle + (index % 3)]];
  });
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute("position", new THREE.BufferAttribute(positions, 3));
  geometry.setAttribute("color", new THREE.BufferAttribute(ofCorners, 3));
  const mesh = new THREE.InstancedMesh(geometry, PAINTED, places.length);
  places.forEach((place, index) => mesh.setMatrixAt(index, new THREE.Matrix4().fromArray(place)));
  return mesh;
}

function sheet({ outline, z, colour }) {
  const shape = new THREE.Shape(outline.map((point) => new THREE.Vector2(...point)));
  const geometry = new THREE.ShapeGeometry(shape).translate(0, 0, z);
  return new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ color: colour }));
}

export class Viewer {
  /** Throws if the browser has no WebGL. */
  constructor(canvas) {
    this.canvas = canvas;
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.renderer.setPixelRatio(window.devicePixelRatio);
    this.scene = new THREE.Scene();
    this.camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW, 1, 8, 20000);
    this.camera.up.copy(UP);
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.addEventListener("change", () => this.drawSoon());
    this.framed = null; // the view and the distance that the camera was last set for
    this.scenes = 0;
    canvas.addEventListener("webglcontextrestored", () => this.drawSoon());
    new ResizeObserver(() => this.resize()).observe(canvas);
    this.resize();
  }

  show({ view, meshes, sheets, corners }) {
    for (const old of this.scene.children) {
      old.geometry.dispose();
      old.dispose?.();
      if (old.material !== PAINTED) old.material.dispose();
    }
    this.scene.clear().add(...meshes.map(piece), ...sheets.map(sheet));
    this.view = view;
    this.corners = corners.map((corner) => new THREE.Vector3(...corner));
    this.scenes += 1;
    // The camera stays while the pieces still suit it, so that a change of size can be seen.
    const growth = this.distance() / this.framed?.distance;
    const stillSuits = view === this.framed?.view && growth > 0.65 && growth < 1.15;
    if (stillSuits) this.centre();
    else this.frame(view === this.framed?.view ? this.offset() : SEEN_FROM);
    this.drawSoon();
  }

  resize() {
    const { clientWidth, clientHeight } = this.canvas;
    if (!clientWidth || !clientHeight) return;
    this.renderer.setSize(clientWidth, clientHeight, false);
    this.camera.aspect = clientWidth / clientHeight;
    this.camera.updateProjectionMatrix();
    if (this.corners) this.frame(this.offset());
    this.drawSoon();
  }

  middle() {
    return new THREE.Box3().setFromPoints(this.corners).getCenter(new THREE.Vector3());
  }

  /** From how far every corner is in view. */
  distance() {
    const right = UP.clone().cross(SEEN_FROM).normalize();
    const above = SEEN_FROM.clone().cross(right);
    const slope = Math.tan(THREE.MathUtils.degToRad(FIELD_OF_VIEW / 2)) / SPACE_AROUND;
    const middle = this.middle();
    const distances = this.corners.map((corner) => {
      const offset = corner.clone().sub(middle);
      const across = Math.abs(offset.dot(right)) / this.camera.aspect;
      return offset.dot(SEEN_FROM) + Math.max(across, Math.abs(offset.dot(above))) / slope;
    });
    return Math.max(...distances);
  }

  frame(direction) {
    this.framed = { view: this.view, distance: this.distance() };
    this.placeCamera(direction.clone().setLength(this.framed.distance), this.middle());
  }

  centre() {
    this.placeCamera(this.offset(), this.middle());
  }

  /** For the keyboard: go round the pieces, rise over them, and come nearer. */
  move({ round = 0, rise = 0, zoom = 1 }) {
    const offset = this.offset();
    const right = UP.clone().cross(offset).normalize();
    const fromAbove = THREE.MathUtils.clamp(offset.angleTo(UP) - rise, 0.05, Math.PI - 0.05);
    offset.applyAxisAngle(right, fromAbove - offset.angleTo(UP)).applyAxisAngle(UP, round);
    this.placeCamera(offset.divideScalar(zoom), this.controls.target);
  }

  offset() {
    return this.camera.position.clone().sub(this.controls.target);
  }

  placeCamera(offset, target) {
    this.controls.target.copy(target);
    this.camera.position.copy(target).add(offset);
    this.controls.update();
  }

  drawSoon() {
    this.request ??= requestAnimationFrame(() => {
      this.request = null;
      this.renderer.render(this.scene, this.camera);
      if (this.scenes) this.report();
    });
  }

  /** Tests and the benchmark read this, to know what has really been drawn. */
  report() {
    const geometry = this.scene.children[0].geometry;
    geometry.computeBoundingBox();
    const width = geometry.boundingBox.max.x - geometry.boundingBox.min.x;
    const drawn = { drawn: this.scenes, view: this.view, width: width.toFixed(1) };
    Object.assign(document.body.dataset, drawn);
  }
}
