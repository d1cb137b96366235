// The players: a row for each, with a name and two colours.
import { Dot, Palette, codeOf } from "./colours.js";
import { hasTiles, shown } from "./preview.js";
import { rowsOfField } from "./rows.js";
import { closeStep, edit, entries } from "./work.js";

const NEW_COLOURS = ["firebrick", "blue", "forestgreen", "gold", "purple", "orange", "teal"];

export const PlayersControl = {
  components: { Dot, Palette },
  mixins: [rowsOfField],
  data: () => ({ open: null }), // the row and the cell whose palette is shown
  computed: {
    /** Solitaire and a table have one player, with no name. */
    areSeveral: () => hasTiles.value && !entries.value.table,
    /** Counters have no marks. */
    cells: () => (hasTiles.value ? { colour: "Tile", mark_colour: "Mark" } : { colour: "Colour" }),
  },
  methods: {
    /** The row with its automatic name and mark colour, which the server works out. */
    completed(index) {
      return shown.value.players?.[index] ?? {};
    },
    colourOf(index, cell) {
      return this.rows[index][cell] || this.completed(index)[cell] || "white";
    },
    labelOf(index, cell) {
      if (!hasTiles.value) return "Colour of the counters";
      return `${this.cells[cell]} colour of player ${index + 1}`;
    },
    isOpen(index, cell) {
      return this.open?.index === index && this.open.cell === cell;
    },
    toggle(index, cell, event) {
      closeStep();
      this.open = this.isOpen(index, cell) ? null : { index, cell, button: event.currentTarget };
    },
    setColour(colour, control = null) {
      const { index, cell } = this.open;
      const changes = { [cell]: colour };
      const hidesMarks = codeOf(colour) === codeOf(this.rows[index].mark_colour);
      if (cell === "colour" && hidesMarks) changes.mark_colour = "";
      edit(this.withRow(index, changes), { control });
    },
    close() {
      closeStep();
      this.open.button.focus();
      this.open = null;
    },
    addPlayer() {
      const isFree = (colour) => this.rows.every((row) => row.colour !== colour);
      this.add({ name: "", colour: NEW_COLOURS.find(isFree) ?? "silver", mark_colour: "" });
    },
  },
  template: `
    <div class="rows players">
      <template v-for="(row, index) in areSeveral ? rows : rows.slice(0, 1)">
        <div :class="areSeveral ? 'entry' : 'line'">
          <input v-if="areSeveral" type="text" :value="row.name"
            :aria-invalid="isFaulty(index, 'name')"
            :placeholder="'Name (' + row.colour + ')'" :aria-label="'Name of player ' + (index + 1)"
            @input="type(index, 'name', $event.target.value)" @change="closeStep">
          <button v-for="(word, cell) in cells" class="colour"
            :aria-label="labelOf(index, cell) + ': ' + colourOf(index, cell)"
            :aria-invalid="isFaulty(index, cell)" :aria-expanded="isOpen(index, cell)"
            @click="toggle(index, cell, $event)">
            <Dot :colour="colourOf(index, cell)" /> {{ word }}
          </button>
          <button v-if="areSeveral" class="icon" :aria-label="'Remove player ' + (index + 1)"
            :disabled="rows.length === 1" @click="open = null; remove(index)">×</button>
        </div>
        <label v-if="areSeveral && 'back' in row" class="line">
          <span class="unit">Backs</span>
          <input type="text" :value="row.back" :aria-label="'Backs of player ' + (index + 1)"
            @input="type(index, 'back', $event.target.value)" @change="closeStep">
        </label>
        <Palette v-if="open?.index === index" :key="open.cell" :colour="row[open.cell]"
          :label="labelOf(index, open.cell)" :can-follow="open.cell === 'mark_colour'"
          @picked="setColour($event); close()" @mixing="setColour($event, 'mixer')"
          @close="close" />
      </template>
      <div v-if="areSeveral" class="line">
        <button ref="add" @click="addPlayer">Add a player</button>
      </div>
    </div>`,
};
