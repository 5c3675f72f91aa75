//! The module of the puzzle and blocks tabs.

fn main() {
    oneloop_playground_web::serve(oneloop_playground::engine::Puzzles::default());
}
