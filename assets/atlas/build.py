#!/usr/bin/env python3
"""Builds the atlas from public data. README.md, beside this, says how to fetch that and on what terms.

    build.py FOLDER

FOLDER holds the four packages, unpacked anywhere beneath it. The four files are written beside this script.
Each is MessagePack in Zstandard, laid out as in src/scenario/geography: see atlas.rs and readers/oceans.rs.
"""
import collections
import math
import pathlib
import sys
import unicodedata

import msgpack
import netCDF4
import numpy as np
import shapefile
import shapely
import zstandard
from scipy.ndimage import binary_dilation
from scipy.spatial import cKDTree
from shapely.geometry import LineString, Point, box, shape

HERE = pathlib.Path(__file__).parent
# West, south, east and north, with a margin for maps that are centred near an edge.
REGIONS = [(-13, 32, 52, 73), (-95, 23, -50, 54)]
# Parts of a degree that a coordinate is kept in.
GRAIN = 5000
# Metres across, by GSHHG's rank. Its other ranks are seasonal rivers and canals.
WIDTHS = {1: 160, 2: 80, 3: 40, 4: 20}
# Metres across the broad reaches of the greatest, by Natural Earth's rank.
BROAD = {1: 800, 2: 400, 3: 400, 4: 250}
SEATS = {"PPLC": 3.0, "PPLA": 2.0, "PPLA2": 1.4, "PPLA3": 0.9, "PPLA4": 0.2}

Place = collections.namedtuple("Place", "name aliases lat lon kind country state people height fame")


def source(name):
    return next(pathlib.Path(sys.argv[1]).rglob(name))


def entries(name):
    """The lines of a list beside this script, after its heading: a name, and what follows it."""
    lines = (HERE / name).read_text(encoding="utf-8").splitlines()[1:]
    return [(name, rest.split(", ")) for name, rest in (line.split(": ") for line in lines)]


def within(lon, lat):
    return any(west <= lon <= east and south <= lat <= north for west, south, east, north in REGIONS)


def write(name, contents):
    (HERE / name).write_bytes(zstandard.compress(msgpack.packb(contents), 19))


def steps(numbers):
    """Each as its difference from the last, which packs smaller."""
    return np.diff(np.round(numbers).astype(int), prepend=0).tolist()


def packed(line):
    points = np.array(line.coords) * GRAIN
    return [steps(points[:, 0]), steps(points[:, 1])]


def on_the_globe(places):
    lat, lon = np.radians([[place.lat, place.lon] for place in places]).T
    return 6371 * np.c_[np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)]


def plain(name):
    return "".join(c for c in unicodedata.normalize("NFD", name.casefold()) if c.isalnum())


def read_places():
    for line in source("cities500.txt").open(encoding="utf-8"):
        cell = line.rstrip("\n").split("\t")
        lat, lon, others = float(cell[4]), float(cell[5]), cell[3].split(",")
        if within(lon, lat):
            latin = [name for name in others if len(name) > 3 and name[0].isupper() and not name.isupper()
                     and all(ord(c) < 0x250 for c in name)]
            aliases = {plain(name): name for name in latin if plain(name) != plain(cell[1])}
            # A place with names in many tongues has been of note for long.
            fame = math.log10(max(int(cell[14]), 300)) + SEATS.get(cell[7], 0) / 2 + math.log10(len(others) + 1)
            yield Place(cell[1], list(aliases.values()), lat, lon, cell[7], cell[8], cell[10], int(cell[14]),
                        int(cell[16]), fame)


def suburbs(places):
    """Quarters of towns, and whatever lies under the spread of a much larger place."""
    points = on_the_globe(places)
    tree, found = cKDTree(points), {n for n, place in enumerate(places) if place.kind in ("PPLX", "PPLQ", "PPLW")}
    for n, city in enumerate(places):
        if city.people > 10_000 and city.kind != "PPLX":
            spread = 1.3 * (city.people / 10_000) ** 0.42
            # On the outskirts, the seat of a province is an old town in its own right.
            outskirts = [other for other in tree.query_ball_point(points[n], 1.5 * spread) if SEATS.get(places[other].kind, 0) < 1]
            near = tree.query_ball_point(points[n], spread) + outskirts
            found.update(other for other in near if places[other].fame < city.fame)
    return found


def regions_of(places):
    countries = {}
    for record in shapefile.Reader(source("ne_10m_admin_0_countries.shp")).records():
        countries.setdefault(record["ISO_A2_EH"], record["NAME_EN"])
    countries.update(FR="France", GB="United Kingdom", US="United States")
    states = {record["postal"]: record["name"] for record
              in shapefile.Reader(source("ne_10m_admin_1_states_provinces_lakes.shp")).records() if record["iso_a2"] == "US"}
    label = lambda place: [states.get(place.state, place.state), place.state, "United States", "USA", "US"] \
        if place.country == "US" else [countries.get(place.country, place.country), place.country]
    labels = [tuple(label(place)) for place in places]
    regions = sorted(set(labels))
    return regions, [regions.index(each) for each in labels]


def build_places():
    places = sorted(read_places(), key=lambda place: (place.country, round(place.lat * 2), place.lon))
    hidden, (regions, region) = suburbs(places), regions_of(places)
    write("places.zst", {
        "names": ["|".join([place.name] + place.aliases) for place in places],
        "at": [steps([place.lon * GRAIN for place in places]), steps([place.lat * GRAIN for place in places])],
        "heights": [max(place.height, -100) for place in places],
        "fame": [0 if n in hidden else round(place.fame * 10) for n, place in enumerate(places)],
        "region": region,
        "regions": regions,
    })
    return places


def build_relief():
    world, sheets = netCDF4.Dataset(source("etopo5.cdf"))["ROSE"][:], []
    for west, south, east, north in REGIONS:
        heights = world[(south + 90) * 12:(north + 90) * 12 + 1][:, np.arange(west * 12, east * 12 + 1) % 4320]
        sheets.append({"bounds": [west, south, east, north], "heights": steps(np.maximum(heights, -1).ravel())})
    write("relief.zst", sheets)


def build_oceans():
    """Of the whole earth, by twelfths of a degree from the south-west: 0 inland, 1 by a coast, 2 in the open sea."""
    (ocean,) = (shape(each) for each in shapefile.Reader(source("ne_10m_ocean.shp")).shapes())
    # The Caspian lies below the sea's level, so heights cannot tell it from its shores.
    ocean = shapely.MultiPolygon([part for part in ocean.geoms if not part.contains(Point(51, 42))])
    shapely.prepare(ocean)
    wet = shapely.contains_xy(ocean, *np.meshgrid((np.arange(4320) + 0.5) / 12 - 180, (np.arange(2160) + 0.5) / 12 - 90))
    shore = np.zeros_like(wet)
    lon, lat = shapely.get_coordinates(shapely.segmentize(ocean.boundary, 0.04)).T
    shore[np.minimum((lat + 90) * 12, 2159).astype(int), ((lon + 180) * 12).astype(int) % 4320] = True
    write("oceans.zst", np.where(binary_dilation(shore, np.ones((3, 3))), 1, 2 * wet).astype(np.uint8).tobytes())


def shapes(name):
    area = shapely.union_all([box(*region) for region in REGIONS])
    for each in shapefile.Reader(name).iterShapeRecords():
        if each.shape.points and area.intersects(box(*each.shape.bbox)):
            yield each.record, shapely.make_valid(shape(each.shape)).intersection(area)


def parts(geometry, kind):
    return [part for part in shapely.get_parts(shapely.get_parts(geometry)) if part.geom_type == kind and not part.is_empty]


def land():
    """In tiles that overlap a little, so that a map need read only its own."""
    for _, mass in shapes(source("GSHHS_h_L1.shp")):
        if mass.area > 2e-4:
            west, south, east, north = mass.bounds
            for x in range(math.floor(west / 4) * 4, math.ceil(east), 4):
                for y in range(math.floor(south / 4) * 4, math.ceil(north), 4):
                    piece = shapely.clip_by_rect(mass, x - 0.01, y - 0.01, x + 4.01, y + 4.01)
                    yield from (part.exterior for part in parts(piece, "Polygon"))


def lakes():
    """Those that Natural Earth or lakes.txt calls lakes, and compact ones in the country of the ice.
    The rest are reservoirs or rivers."""
    listed = shapely.MultiPoint([(float(lon), float(lat)) for _, (lat, lon) in entries("lakes.txt")])
    known = list(shapes(source("ne_10m_lakes.shp")))
    tree = shapely.STRtree([outline for _, outline in known])
    for _, water in shapes(source("GSHHS_h_L2.shp")):
        for lake in parts(water, "Polygon"):
            kinds = {known[n][0]["featurecla"] for n in tree.query(lake)
                     if known[n][1].intersection(lake).area > 0.3 * lake.area}
            glacial = lake.centroid.y > (52.2 if lake.centroid.x > -20 else 42) or box(5, 45.4, 14.5, 48.2).contains(lake)
            compact = 4 * math.pi * lake.area / lake.length ** 2 > 0.12
            if lake.area > 3e-4 and "Reservoir" not in kinds and (kinds or lake.distance(listed) < 0.02 or (glacial and compact)):
                yield lake.exterior


def river_pieces():
    data = netCDF4.Dataset(source("binned_river_h.nc"))
    data.set_auto_mask(False)
    column = lambda name: data[name][:]
    east, north = (column(f"Relative_{way}_from_SW_corner_of_bin").astype(np.uint16) / 65535 * 2 for way in ("longitude", "latitude"))
    ranks, firsts, counts = (column(name) for name in
                             ("Hierarchial_level_of_a_segment", "Id_of_first_point_in_a_segment", "N_points_for_a_segment"))
    for number, (first, count) in enumerate(zip(column("Id_of_first_segment_in_a_bin"), column("N_segments_in_a_bin"))):
        lon, lat = (number % 180 * 2 + 180) % 360 - 180, 88 - number // 180 * 2
        for n in range(first, first + count) if within(lon + 1, lat + 1) else []:
            span = slice(firsts[n], firsts[n] + counts[n])
            if ranks[n] in WIDTHS and counts[n] > 1:
                yield WIDTHS[ranks[n]], LineString(np.round(np.c_[lon + east[span], lat + north[span]], 4))


def joined(line, lines, tree, reach):
    """With each end carried on to the nearest other river, if one is within reach."""
    points = list(line.coords)
    for end, position in ((points[0], 0), (points[-1], None)):
        others = [lines[n] for n in tree.query(Point(end), "dwithin", reach) if lines[n] is not line]
        nearest = min(others, key=Point(end).distance, default=None)
        if nearest and nearest.distance(Point(end)) > 1e-4:
            points.insert(len(points) if position is None else 0, nearest.interpolate(nearest.project(Point(end))).coords[0])
    return LineString(points)


def rivers(places):
    """GSHHG's, with Natural Earth's where those break off at a reservoir or a broad reach."""
    ranked = collections.defaultdict(list)
    for width, line in river_pieces():
        ranked[width].append(line)
    widths, lines = map(list, zip(*((width, line) for width, each in ranked.items()
                                    for line in parts(shapely.line_merge(shapely.MultiLineString(each)), "LineString"))))
    tree, names, surveyed = shapely.STRtree(lines), [""] * len(lines), len(lines)
    for record, course in shapes(source("ne_10m_rivers_lake_centerlines.shp")):
        if record["featurecla"] == "Canal" or course.is_empty:
            continue
        name, valley = record["name_en"] or record["name"], course.buffer(0.06)
        same = [n for n in tree.query(valley, "intersects") if lines[n].intersection(valley).length > 0.55 * lines[n].length]
        for n in same:
            names[n] = name
            if widths[n] == WIDTHS[1]:
                widths[n] = BROAD.get(record["scalerank"], WIDTHS[1])
        along = [line for n in tree.query(valley, "intersects") for line in parts(lines[n].intersection(valley), "LineString")
                 if n in same or line.length > 0.25]
        for gap in parts(course.difference(shapely.MultiLineString(along).buffer(0.065)), "LineString"):
            if gap.length > 0.03:
                lines.append(joined(gap, along, shapely.STRtree(along), 0.08))
                widths.append(BROAD.get(record["scalerank"], WIDTHS[1 if record["scalerank"] == 5 else 2]))
                names.append(name)
    towns = {}
    for place in sorted(places, key=lambda place: place.fame):
        towns[place.name] = Point(place.lon, place.lat)
    for name, on_it in entries("rivers.txt"):
        for town in on_it:
            found = tree.query_nearest(towns[town], max_distance=0.04) if town in towns else []
            if len(found):
                names[found[0]] = name
    whole = shapely.STRtree(lines)
    return [{"name": name, "width": width, "line": packed((joined(line, lines, whole, 0.02) if n < surveyed else line).simplify(0.001))}
            for n, (name, width, line) in enumerate(zip(names, widths, lines)) if line.length > 0.002]


def main():
    places = build_places()
    build_relief()
    build_oceans()
    rings = lambda all: [packed(ring.simplify(0.001)) for ring in all]
    write("waters.zst", {"land": rings(land()), "lakes": rings(lakes()), "rivers": rivers(places)})


if __name__ == "__main__":
    main()
