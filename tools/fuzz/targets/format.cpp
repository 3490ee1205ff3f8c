#include "extkit/document/format.hpp"

#include <string>

#include "extkit/report/document.hpp"
#include "fuzz/targets/support.hpp"
#include "fuzz/targets/targets.hpp"

namespace extkit::fuzz {

void fuzz_format(std::string_view input) {
    const Document before = read_small(input);
    for (const BracketStyle brackets : {BracketStyle::keep, BracketStyle::brace, BracketStyle::angle}) {
        const Formatted once = format_text(std::string(input), "a.ext", {brackets});
        require_printable(once.findings);
        if (!once.ok()) {
            require(once.bytes == input, "a refused text is left as it was");
            return;
        }
        const Formatted twice = format_text(once.bytes, "a.ext", {brackets});
        require(twice.ok() && twice.bytes == once.bytes, "formatting is stable");

        // Blanks count towards the limits, so only a text that is within them can be compared.
        if (!before.ok()) continue;
        require(to_line(read_small(once.bytes).root()) == to_line(before.root()), "formatting keeps the meaning");
    }
}

}  // namespace extkit::fuzz
