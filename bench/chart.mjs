import { times } from "./tables.mjs";

const [WIDTH, LEFT, RIGHT, ROW, TOP] = [760, 230, 200, 30, 40];

/**
 * How many times as fast as each peer, as SVG. The scale is logarithmic, and a bar starts at 1.
 * @param {readonly import("./harness.mjs").Result[]} results
 */
export function chartOf(results) {
  const bars = results.flatMap(({ rows }) => rows).filter(({ bar }) => bar !== undefined);
  const scale = (WIDTH - LEFT - RIGHT) / Math.log(Math.max(2, ...bars.map(({ lead }) => lead)));
  const shapes = bars.map(({ bar, name, lead }, index) => {
    const [y, length] = [TOP + ROW * index, Math.max(1, Math.round(Math.log(lead) * scale))];
    return `<text x="${LEFT - 10}" y="${y + 15}" text-anchor="end">${bar}</text>
<rect x="${LEFT}" y="${y}" width="${length}" height="20" fill="#2b6cb0"/>
<text x="${LEFT + length + 8}" y="${y + 15}">${times(lead)} ${name}</text>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${TOP + ROW * bars.length + 6}" font-family="sans-serif" font-size="14" fill="#1a202c">
<title>Longhand's speed as a multiple of each peer's</title>
<rect width="100%" height="100%" fill="#fff"/>
<text x="${LEFT}" y="24" font-weight="bold">Speed as a multiple of the peer's, on a log scale from 1</text>
${shapes.join("\n")}
</svg>
`;
}
