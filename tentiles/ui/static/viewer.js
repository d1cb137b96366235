// The 3D view of a scene from views.py. It draws only when something has changed.
import { OrbitControls, THREE } from "nicegui-scene";
import { bytesOf } from "./api.js";

const FIELD_OF_VIEW = 30;
const SEEN_FROM = new THREE.Vector3(-0.12, -0.62, 0.78).normalize();
const UP = new THREE.Vector3(0, 0, 1);
const SPACE_AROUND = 1.2;
const TURNING = 450; // ms
const SIDES = ["fronts", "backs"];
const LINEAR = Array.from({ length: 256 }, (_, byte) => {
  return new THREE.Color().setRGB(byte / 255, 0, 0, THREE.SRGBColorSpace).r;
});
const PAINTED = new THREE.MeshBasicMaterial({ vertexColors: true });

function geometryOf({ corners, colours }) {
  const positions = new Float32Array(bytesOf(corners).buffer);
  const ofTriangles = bytesOf(colours);
  const ofCorners = positions.map((_, index) => {
    const triangle = Math.floor(index / 9);
    return LINEAR[ofTriangles[3 * triangle + (index % 3)]];
  });
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute("position", new THREE.BufferAttribute(positions, 3));
  geometry.setAttribute("color", new THREE.BufferAttribute(ofCorners, 3));
  geometry.computeBoundingBox();
  return geometry;
}

function piece(geometry, places, row) {
  const mesh = new THREE.InstancedMesh(geometry, PAINTED, places.length);
  mesh.userData.places = places.map((place) => new THREE.Matrix4().fromArray(place));
  mesh.userData.row = row;
  mesh.frustumCulled = false;
  tilt(mesh, 0);
  return mesh;
}

/** Put each copy in its place, turned about its own middle like the page of a book. */
function tilt(mesh, angle) {
  const middle = mesh.geometry.boundingBox.max.z / 2;
  const turn = new THREE.Matrix4()
    .makeTranslation(0, 0, middle)
    .multiply(new THREE.Matrix4().makeRotationY(angle))
    .multiply(new THREE.Matrix4().makeTranslation(0, 0, -middle));
  mesh.userData.places.forEach((own, index) => mesh.setMatrixAt(index, own.clone().multiply(turn)));
  mesh.instanceMatrix.needsUpdate = true;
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
    this.geometries = new Map(); // by the id of the mesh
    this.turnedAt = null; // while the pieces turn over
    canvas.addEventListener("webglcontextrestored", () => this.drawSoon());
    new ResizeObserver(() => this.resize()).observe(canvas);
    this.resize();
  }

  show({ view, meshes, sheets, corners }) {
    this.replacePieces(meshes, sheets);
    const isTurned = view !== this.view && SIDES.includes(view) && SIDES.includes(this.view);
    const mayMove = !matchMedia("(prefers-reduced-motion)").matches;
    this.turnedAt = isTurned && mayMove ? performance.now() : null;
    if (isTurned) this.framed.view = view;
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

  /** A piece that is as it was keeps its geometry, so an edit to a long table costs little. */
  replacePieces(meshes, sheets) {
    const kept = this.geometries;
    this.geometries = new Map(meshes.map((own) => [own.id, kept.get(own.id) ?? geometryOf(own)]));
    const used = new Set(this.geometries.values());
    for (const old of this.scene.children) {
      if (!used.has(old.geometry)) old.geometry.dispose();
      old.dispose?.();
      if (old.material !== PAINTED) old.material.dispose();
    }
    const pieces = meshes.map(({ id, places, row }) => piece(this.geometries.get(id), places, row));
    this.scene.clear().add(...pieces, ...sheets.map(sheet));
  }

  /** The index of the table's row whose piece is at a point of the canvas, if there is one. */
  rowAt(left, top) {
    const { clientWidth, clientHeight } = this.canvas;
    const point = new THREE.Vector2((2 * left) / clientWidth - 1, 1 - (2 * top) / clientHeight);
    const ray = new THREE.Raycaster();
    ray.setFromCamera(point, this.camera);
    return ray.intersectObjects(this.scene.children)[0]?.object.userData.row;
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
      if (this.turnedAt !== null) this.turnOn();
      this.renderer.render(this.scene, this.camera);
      if (this.turnedAt !== null) this.drawSoon();
      else if (this.scenes) this.report();
    });
  }

  turnOn() {
    const done = THREE.MathUtils.smoothstep(performance.now() - this.turnedAt, 0, TURNING);
    for (const mesh of this.scene.children) tilt(mesh, Math.PI * (1 - done));
    if (done === 1) this.turnedAt = null;
  }

  /** Tests and the benchmark read this, to know what has really been drawn. */
  report() {
    const geometry = this.scene.children[0].geometry;
    const width = geometry.boundingBox.max.x - geometry.boundingBox.min.x;
    const drawn = { drawn: this.scenes, view: this.view, width: width.toFixed(1) };
    Object.assign(document.body.dataset, drawn);
  }
}
