//! Rust classes that extend each other.

use colobus::{Function, Instance, Result, Runtime};

use crate::{check, failure};

struct Shape {
    x: i32,
}

#[colobus::class]
impl Shape {
    pub fn shift(&mut self, by: i32) -> i32 {
        self.x += by;
        self.x
    }

    pub fn distance(from: &Shape, to: &Shape) -> i32 {
        to.x - from.x
    }

    pub fn kind(&self) -> &str {
        "shape"
    }

    pub fn while_changing(&mut self, callback: Function) -> Result<()> {
        callback.call(())
    }
}

struct Circle {
    radius: i32,
    shape: Shape,
}

#[colobus::class(extends(shape: Shape))]
impl Circle {
    #[constructor]
    fn new(radius: i32) -> Circle {
        Circle { radius, shape: Shape { x: 0 } }
    }

    pub fn right(&self) -> i32 {
        self.shape.x + self.radius
    }

    pub fn kind(&self) -> &str {
        "circle"
    }
}

struct Dot(Circle);

#[colobus::class(name = "Point", extends(0: Circle))]
impl Dot {
    #[constructor]
    fn new() -> Dot {
        Dot(Circle::new(1))
    }
}

const USE: &str = "var dot = new Point(); dot.shift(10);
    [dot.right(), dot.kind(), Shape.prototype.kind.call(dot), Point.distance(new Circle(5), dot), dot instanceof Shape,
     Object.getPrototypeOf(Circle) === Shape, Object.getPrototypeOf(Point) === Circle].join()";
const RESULT: &str = "11,circle,shape,10,true,true,true";

#[test]
fn a_class_extends_another() {
    check(|js| {
        js.expose::<Dot>()?;
        assert_eq!(js.eval::<String>(USE)?, RESULT);
        js.eval::<Instance<Shape>>("dot")?.borrow_mut()?.x = 20;
        assert_eq!(js.eval::<Instance<Dot>>("dot")?.borrow()?.0.right(), 21);
        assert_eq!(js.eval::<i32>("new (class extends Circle {})(3).shift(4)")?, 4);
        let declarations = js.declarations();
        assert!(declarations.contains("declare class Point extends Circle {"));
        assert!(declarations.contains("declare class Shape {\n  protected constructor();"));
        Ok(())
    });
}

#[test]
fn the_order_of_exposing_does_not_matter() {
    check(|js| {
        js.set("early", Dot::new())?;
        js.expose::<Circle>()?;
        js.expose::<Dot>()?;
        js.expose::<Shape>()?;
        assert_eq!(js.eval::<String>(USE)?, RESULT);
        assert!(js.eval::<bool>("early instanceof Shape")?);
        Ok(())
    });
}

#[test]
fn a_base_is_no_heir_and_shares_its_heirs_borrow() {
    check(|js| {
        js.expose::<Circle>()?;
        js.set("shape", Shape { x: 0 })?;
        assert_eq!(
            failure::<()>(&js, "Circle.prototype.right.call(shape)"),
            "TypeError: expected an instance of Circle, found an instance of Shape at `this` of right"
        );
        assert_eq!(
            failure::<()>(&js, "const circle = new Circle(1); circle.whileChanging(() => circle.right())"),
            "TypeError: The Circle is in use by a method that has not returned"
        );
        Ok(())
    });
}

#[test]
fn inheritance_survives_a_snapshot() -> Result<()> {
    let host = |js: &Runtime| js.expose::<Dot>();
    let builder = Runtime::builder();
    let js = builder.restore(&builder.snapshot(host, &[])?, host)?;
    assert_eq!(js.eval::<String>(USE)?, RESULT);
    js.set("made", Circle::new(2))?;
    assert_eq!(js.eval::<i32>("made.shift(3)")?, 3);
    Ok(())
}
