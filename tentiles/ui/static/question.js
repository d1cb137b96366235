// A question that must be answered before the design changes.
import { shallowRef } from "vue";

const question = shallowRef(null);

/** Gives the `value` of the chosen one of some `answers`, or null if the user declines. */
export function ask({ title, text, points, answers, refusal }) {
  return new Promise((resolve) => {
    question.value?.resolve(null);
    question.value = { title, text, points, answers, refusal, resolve };
  });
}

export const Question = {
  setup: () => ({ question }),
  watch: {
    async question(asked) {
      await this.$nextTick();
      if (asked) this.$el.showModal();
    },
  },
  methods: {
    answer(value) {
      this.$el.close();
      question.value.resolve(value);
      question.value = null;
    },
  },
  template: `
    <dialog id="question" aria-labelledby="question-title" @cancel="answer(null)">
      <template v-if="question">
        <h2 id="question-title">{{ question.title }}</h2>
        <p>{{ question.text }}</p>
        <ul><li v-for="point in question.points">{{ point }}</li></ul>
        <div class="line wraps">
          <button v-for="{ label, value } in question.answers" class="main" @click="answer(value)">
            {{ label }}
          </button>
          <button autofocus @click="answer(null)">{{ question.refusal }}</button>
        </div>
      </template>
    </dialog>`,
};
