const name = "</script><!--<img src=x onerror=hacked=1>";
const square = n => n * n;
const hostile = {
  "</script><!--<img src=x onerror=hacked=1>"(point) {
    let total = 0; // </script><script>hacked = 1</script><!-- &amp; <b>bold</b>
    for (let i = 0; i < 5; i++) {
      total += square(point["<i>x</i>"] + i);
    }
    return total;
  },
};
for (let i = 0; i < 200; i++) new Proxy(Reflect.apply, {})(hostile[name], null, [{ "<i>x</i>": i < 100 ? i : 0.5 }]);
$jit.gc();
