// The choice of game. A table of pieces takes the place of one.
import { reveal } from "./reveal.js";
import { Segments } from "./segments.js";
import { areSame, edit, entries, setting } from "./work.js";

const FIRST_TABLE = [{ text: "A", count: "2" }];

function currentGame() {
  return entries.value.table ? "table" : entries.value.game;
}

/** TEN is a plain set of tiles with rules, so the two share all that the user chose. */
function familyOf(game) {
  return game === "ten" ? "tiles" : game;
}

/**
 * The entries that another game changes. Some fields, such as the size and the colours, have a
 * usual value for each game. The draft keeps what they were in each game that the user has left.
 */
export function withGame(game) {
  const last = currentGame();
  if (game === last) return {};
  const own = entries.value;
  const names = Object.keys(setting.usual[last]);
  const left = Object.fromEntries([...names, "table"].map((name) => [name, own[name]]));
  const isUsual = (name) => areSame(own[name], setting.usual[last][name]);
  const changes = Object.fromEntries(
    names.filter(isUsual).map((name) => [name, setting.usual[game][name]]),
  );
  if (familyOf(game) !== familyOf(last)) {
    Object.assign(changes, own.games?.[familyOf(game)]);
    changes.games = { ...own.games, [familyOf(last)]: left };
  }
  if (game !== "table") return { ...changes, game, table: "" };
  return { table: "pieces.csv", ...changes, pieces: own.pieces.length ? own.pieces : FIRST_TABLE };
}

export const GameControl = {
  components: { Segments },
  props: ["field", "aria"],
  setup: () => ({ currentGame, reveal }),
  computed: {
    options() {
      return [...this.field.options, { value: "table", label: "Table" }];
    },
  },
  methods: {
    choose: (game) => edit(withGame(game)),
  },
  template: `
    <div>
      <Segments class="games" name="game" :options="options" :chosen="currentGame()"
        @choose="choose" />
      <button v-if="currentGame() === 'table'" class="link to-table" @click="reveal('table')">
        Go to the table's rows
      </button>
    </div>`,
};
