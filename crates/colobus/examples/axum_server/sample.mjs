export default {
  /** @param {Request} request */
  async fetch(request) {
    const { pathname } = new URL(request.url);
    if (pathname === "/spin") for (;;);
    if (pathname !== "/shout") return Response.json({ pathname });
    const shout = new TransformStream({ transform: (text, output) => output.enqueue(text.toUpperCase()) });
    const text = request.body.pipeThrough(new TextDecoderStream()).pipeThrough(shout);
    return new Response(text.pipeThrough(new TextEncoderStream()));
  },
};
