use std::io::{self, Write};

use oneloop_files::escape;
use oneloop_route_graph::geometry::Point;

use super::Drawn;

pub(super) fn routes(routes: &[Drawn<'_>], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    let namespace = "http://www.topografix.com/GPX/1/1";
    writeln!(out, r#"<gpx version="1.1" creator="oneloop" xmlns="{namespace}">"#)?;
    for Drawn { places, line, .. } in routes {
        writeln!(out, "<trk><name>{}</name><trkseg>", escape::xml(&places.join(" to ")))?;
        for &Point { x, y } in line {
            // GPX has longitudes below 180.
            let x = if x >= 179.999_999_95 { -180.0 } else { x };
            writeln!(out, r#"<trkpt lat="{y:.7}" lon="{x:.7}"/>"#)?;
        }
        writeln!(out, "</trkseg></trk>")?;
    }
    writeln!(out, "</gpx>")
}
