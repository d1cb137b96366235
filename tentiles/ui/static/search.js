// A box to type in, over a list that narrows. What is typed and left is passed on as a `value`.

function wordsOf(text) {
  return text.toLowerCase().match(/[\p{L}\p{N}+]+/gu) ?? [];
}

function folded(text) {
  return wordsOf(text).join("");
}

/** The options with every typed word: first those that have them as whole words, and few others. */
function ranked(typed, options) {
  const words = wordsOf(typed);
  const rank = ({ label }) => {
    if (folded(label) === folded(typed)) return 0;
    const own = wordsOf(label);
    return words.every((word) => own.includes(word)) ? own.length : Number.MAX_SAFE_INTEGER;
  };
  const isMatch = (option) => words.every((word) => folded(option.label).includes(word));
  return options.filter(isMatch).sort((one, other) => rank(one) - rank(other));
}

export const Search = {
  // Each option has a `value` and a `label`, and may have a `detail`.
  props: {
    id: String,
    options: Array,
    otherwise: Object, // the option for when nothing matches
    text: String,
    placeholder: String,
    label: String,
  },
  emits: ["picked"],
  inheritAttrs: false,
  data: () => ({ typed: null, isOpen: false, active: -1 }),
  computed: {
    matches() {
      if (!this.typed) return this.options;
      const found = ranked(this.typed, this.options);
      return found.length || !this.otherwise ? found : [this.otherwise];
    },
    exact() {
      return this.options.find((option) => folded(option.label) === folded(this.typed));
    },
    isListed() {
      return this.isOpen && this.matches.length > 0;
    },
  },
  methods: {
    /** The only match, or the one that all others add words to: "Bambu A1" is not the mini. */
    meantBy(typed, options) {
      const [first, ...others] = ranked(typed, options);
      const addsToFirst = (option) => folded(option.label).includes(folded(first.label));
      return others.every(addsToFirst) ? first : undefined;
    },
    open(event) {
      if (this.isOpen) return;
      this.isOpen = true;
      event.target.select();
      this.activate(this.matches.findIndex((option) => option.label === this.text));
    },
    type(event) {
      this.typed = event.target.value;
      this.isOpen = true;
      this.activate(this.typed && this.matches.length ? 0 : -1);
    },
    move(event, by) {
      if (!this.isOpen) return this.open(event);
      this.activate(Math.max(0, Math.min(this.active + by, this.matches.length - 1)));
    },
    async activate(index) {
      this.active = index;
      await this.$nextTick();
      this.$refs.list?.children[Math.max(index, 0)]?.scrollIntoView({ block: "nearest" });
    },
    enter() {
      if (this.isOpen && this.matches[this.active]) this.pick(this.matches[this.active]);
      else this.leave();
    },
    leave() {
      if (this.typed === null) return this.close();
      this.pick(this.exact ?? { value: this.typed.trim() });
    },
    pick(option) {
      this.$emit("picked", option);
      this.close();
    },
    close() {
      Object.assign(this, { typed: null, isOpen: false, active: -1 });
    },
  },
  template: `
    <div class="search" :data-own-undo="typed !== null || null">
      <input
        v-bind="$attrs" :id="id" :value="typed ?? text" :placeholder="placeholder"
        type="text" role="combobox" autocomplete="off" spellcheck="false" aria-autocomplete="list"
        :aria-expanded="isListed" :aria-controls="isListed ? id + '-list' : null"
        :aria-activedescendant="isListed && active >= 0 ? id + '-' + active : null"
        @click="open" @input="type" @blur="leave" @keydown.esc="close" @keydown.enter="enter"
        @keydown.down.prevent="move($event, 1)" @keydown.up.prevent="move($event, -1)">
      <ul v-if="isListed" ref="list" :id="id + '-list'" role="listbox" :aria-label="label"
        tabindex="-1" @mousedown.prevent>
        <li v-for="(option, index) in matches" :id="id + '-' + index" role="option"
          :aria-selected="index === active" @click="pick(option)">
          <span class="name">{{ option.label }}</span>
          <slot :option="option" />
          <small v-if="option.detail">{{ option.detail }}</small>
        </li>
      </ul>
    </div>`,
};
