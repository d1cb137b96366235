// A box to type in, over a list that narrows. What is typed and matches nothing is passed on.

function folded(text) {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
}

export const Search = {
  // Each option has a `value` and a `label`, and may have a `detail`.
  props: { id: String, options: Array, text: String, placeholder: String, label: String },
  emits: ["picked"],
  inheritAttrs: false,
  data: () => ({ typed: null, isOpen: false, active: -1 }),
  computed: {
    matches() {
      if (!this.typed) return this.options;
      const words = this.typed.split(/\s+/).map(folded);
      const isMatch = (option) => words.every((word) => folded(option.label).includes(word));
      const others = this.options.filter((option) => option !== this.exact && isMatch(option));
      return [this.exact, ...others].filter(Boolean);
    },
    exact() {
      return this.options.find((option) => folded(option.label) === folded(this.typed));
    },
    isListed() {
      return this.isOpen && this.matches.length > 0;
    },
  },
  methods: {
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
    <div class="search">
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
