//! The page's files, embedded. Nothing else is ever served.

macro_rules! files {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = files!(
    "index.html" "style.css" "icon.svg"
    "api.js" "asked.js" "blocks-board.js" "blocks-tab.js" "chooser.js" "code.js" "dom.js"
    "grid-draw.js" "grid-files.js" "grid-input.js" "grid-tab.js" "history.js" "link.js"
    "main.js" "moves.js" "palette.js" "pieces.js" "player.js" "presets.js" "puzzle-entry.js"
    "puzzle-tab.js" "question.js"
    "replay.js" "results.js" "roads-draw.js" "roads-fields.js" "roads-files.js"
    "roads-input.js" "roads-tab.js" "roads-view.js" "roads-words.js" "scene.js" "tabs.js"
    "theme.js" "tiles.js" "transport.js" "units.js"
);

/// The media type and the text of the file at this path of a URL.
pub(crate) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let (name, text) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let media_type = match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((media_type, text))
}
