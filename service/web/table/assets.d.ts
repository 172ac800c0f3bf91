// What build.js makes of these files.

type Drawing = [tag: string, attributes: Record<string, string>, ...children: Drawing[]];

declare module "*.svg" {
  const drawing: Drawing;
  export default drawing;
}

declare module "*.css" {
  const text: string;
  export default text;
}
