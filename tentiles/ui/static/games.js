// The choice of game. A table, or the pieces that a program listed, take the place of one.
import { reveal } from "./reveal.js";
import { Segments } from "./segments.js";
import { draft, edit, entries, entriesOf, setting } from "./work.js";

export function gameOf({ table, listed, game }) {
  if (table) return "table";
  return listed ? "listed" : game;
}

function currentGame() {
  return gameOf(entries.value);
}

/**
 * The `entries` and `files` with which to go on in a game. The draft holds the choices of each game
 * that the user has left, and a game that is new to it begins with its usual ones.
 */
export function inGame(game) {
  const { files } = draft.value;
  if (game === currentGame()) return { entries: {}, files };
  const { [game]: earlier, ...games } = entries.value.games ?? {};
  games[currentGame()] = { entries: entriesOf(setting.game_fields), files };
  return {
    entries: { ...setting.first_entries[game], ...earlier?.entries, games },
    files: { ...files, ...earlier?.files },
  };
}

export const GameControl = {
  components: { Segments },
  props: ["field", "aria"],
  setup: () => ({ currentGame, reveal }),
  computed: {
    options() {
      const options = [...this.field.options, { value: "table", label: "Table" }];
      const hasListed = entries.value.listed || entries.value.games?.listed;
      return hasListed ? [...options, { value: "listed", label: "From Python" }] : options;
    },
  },
  methods: {
    choose(game) {
      const { entries: changes, files } = inGame(game);
      edit(changes, { files });
    },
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
