enum Size { Small = 1, Large = 2 }

interface Line {
  readonly name: string;
  readonly size: Size;
}

class Cart {
  constructor(private readonly lines: Line[]) {}

  price(line: Line, day: number): number {
    const tier: string = $jit.tier();
    let price: number = line.size;
    return price;
  }

  total(day: number): number {
    let sum = 0;
    for (const line of this.lines) sum += this.price(line, day);
    return sum;
  }
}

async function checkOut(cart: Cart): Promise<void> {
  let total = 0;
  for (let day = 0; day <= 900; day++) total += cart.total(day);
  const label = await new Promise<string>(resolve => setTimeout(resolve, 1, "total"));
  print(label, total);
}

checkOut(new Cart([{ name: "tea", size: Size.Large }]));
