// The page's one line of news. A new message replaces the old, and never covers a control.
import { shallowRef } from "vue";

export const news = shallowRef(null);

export function tell(text, button = null) {
  news.value = { text, button, isBad: false };
}

export function complain(text) {
  news.value = { text, button: null, isBad: true };
}

/** Do something that the user asked for, and show why if it fails. Gives whether it worked. */
export async function attempt(action) {
  news.value = null;
  try {
    await action();
    return true;
  } catch (error) {
    complain(error.message);
    return false;
  }
}

export const Banner = {
  setup: () => ({ news }),
  template: `
    <div id="news" role="status">
      <div v-if="news" class="banner" :class="{ bad: news.isBad }">
        <p>{{ news.text }}</p>
        <button v-if="news.button" @click="news.button.act()">{{ news.button.label }}</button>
        <button class="icon" aria-label="Close the message" @click="news = null">×</button>
      </div>
    </div>`,
};
