// @ts-check
// Renders components with reactive state on the server.

import { computed, createSSRApp, defineComponent, h, reactive } from "vue";
import { renderToString } from "vue/server-renderer";

// A bundler would define these, and Vue warns without them.
Object.assign(globalThis, { __VUE_OPTIONS_API__: true, __VUE_PROD_DEVTOOLS__: false, __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: false });

const cart = reactive([{ name: "Tea <green>", price: 4 }]);
const total = computed(() => cart.reduce((sum, item) => sum + item.price, 0));
const Card = defineComponent({
  props: { title: String },
  async setup(props, { slots }) {
    await Promise.resolve();
    return () => h("section", { class: ["card", { dear: total.value > 5 }] }, [h("h2", props.title), slots.default?.()]);
  },
});
const page = () => h(Card, { title: `Total ${total.value}` }, () => cart.map((item) => h("p", { style: { order: item.price } }, item.name)));

console.log(await renderToString(createSSRApp(page)));
cart.push({ name: "Jam", price: 3 });
console.log(await renderToString(createSSRApp(page)));
