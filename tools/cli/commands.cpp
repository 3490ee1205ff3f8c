#include "cli/commands.hpp"

namespace extkit::cli {

Command program() {
    Command extkit("extkit", "Reads, checks and runs the .ext files of the GEM engine (Men of War, Gates of Hell)");
    // In the order of --help.
    add_check(extkit);
    add_explain(extkit);
    add_log(extkit);
    add_init(extkit);
    add_expand(extkit);
    add_speeds(extkit);
    add_move(extkit);
    add_compat(extkit);
    add_simulate(extkit);
    add_get(extkit);
    add_set(extkit);
    add_refs(extkit);
    add_deps(extkit);
    add_rename(extkit);
    add_overrides(extkit);
    add_diff(extkit);
    add_fmt(extkit);
    add_fsm(extkit);
    add_lsp(extkit);
    return extkit;
}

}  // namespace extkit::cli
