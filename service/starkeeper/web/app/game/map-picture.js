// The server's picture of a map, with a button over each system or cluster.
import { h } from "../ui/dom.js";
import { picture } from "../ui/files.js";

const CLUSTERS_ACROSS = 6;

function pin(label, [x, y, width, height], onclick, id) {
  const node = h("button.pin", {
    type: "button",
    "aria-label": label,
    title: label,
    onclick,
    "--x": x,
    "--y": y,
    "--width": width,
    "--height": height,
  });
  if (id) node.dataset.place = id;
  return node;
}

export const clusterName = ({ number, name }) =>
  [number && String(number).padStart(2, "0"), name].filter(Boolean).join(" ") || "Cluster";

/** Draw `cluster`, or without one the whole sector. The players' edition shows what they will see once it is shared. */
export async function mapPicture(desk, { secrecy, record, ...sector }, { cluster, forPlayers, onPlace, onCluster }) {
  const request = {
    sector: cluster ? { ...sector, clusters: [cluster] } : sector,
    edition: forPlayers ? "CHART_EDITION_PLAYER" : undefined,
    cellSize: cluster ? undefined : 32,
    margins: Boolean(cluster) && innerWidth > 600,
  };
  const [file, layout] = await Promise.all(
    ["render", "layout"].map((verb) => desk.rules(`onedice/maps:${verb}`, request)),
  );
  const image = picture(file, `Map of ${(cluster ?? sector).name}${forPlayers ? ", as players see it" : ""}`);
  const { width, height, cellSize } = layout;
  Object.assign(image, { width, height });
  // A special location may share a system's cell, so systems go on top.
  const places = [...layout.specialLocations, ...layout.systems].map(({ id, name, position, x, y }) =>
    pin(
      `${position} ${name}`.trim(),
      [x / width, y / height, (0.9 * cellSize) / width, (0.9 * cellSize) / height],
      () => onPlace(id),
      id,
    ),
  );
  const share = 1 / CLUSTERS_ACROSS;
  const region = (part) => {
    const [column, row] = [(part.number - 1) % CLUSTERS_ACROSS, Math.floor((part.number - 1) / CLUSTERS_ACROSS)];
    return pin(clusterName(part), [(column + 0.5) * share, (row + 0.5) * share, share, share], () =>
      onCluster(part.number),
    );
  };
  const regions = sector.clusters.length === CLUSTERS_ACROSS ** 2 ? sector.clusters.map(region) : [];
  return h("div.chart", {}, image, cluster ? places : regions);
}
