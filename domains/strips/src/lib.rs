//! A STRIPS planner that reads PDDL and TOML.
