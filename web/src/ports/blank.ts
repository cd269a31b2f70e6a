// V8 keeps a number unboxed in an object only while every object of that shape has had a number
// there, and all objects that start as `{}` share their shapes. Those made here share only with
// one another, so reading a result into one again makes no garbage, whatever else the page does.
function Blank(): void {
  // Its members are added by the caller.
}
Blank.prototype = Object.prototype;

/** An empty plain object, which the caller fills. */
export const blank = (): never => new (Blank as unknown as new () => never)();
