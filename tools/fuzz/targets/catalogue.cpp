#include "syntax/catalogue.hpp"

#include <functional>

#include "base/encoding.hpp"
#include "fuzz/targets/support.hpp"
#include "fuzz/targets/targets.hpp"

namespace extkit::fuzz {

void fuzz_catalogue(std::string_view input) {
    const auto lies_in_input = [&](std::string_view part) {
        return std::less_equal<>()(input.data(), part.data()) &&
               std::less_equal<>()(part.data() + part.size(), input.data() + input.size());
    };
    const Catalogue catalogue = parse_catalogue(input);
    require(catalogue.mistakes.size() <= Catalogue::most_mistakes, "the mistakes of a catalogue are bounded");
    for (const Catalogue::Mistake& mistake : catalogue.mistakes) {
        require(!mistake.place.empty() && lies_in_input(mistake.place), "a mistake has a place in the input");
        require(is_utf8(mistake.message), "a mistake's message is UTF-8");
    }
    for (const Catalogue::Entry& entry : catalogue.entries) {
        require(entry.is_damaged ? !catalogue.mistakes.empty() : entry.original && entry.translation,
                "an entry is whole, or a mistake is reported");
        for (const auto* field : {&entry.context, &entry.original, &entry.translation}) {
            if (!field->has_value()) continue;
            const std::string_view written = (*field)->written;
            require(written.empty() ? entry.is_damaged : lies_in_input(written), "a field lies in the input");
            require((*field)->text.size() <= written.size(), "a text is no longer than what is written");
        }
    }
}

}  // namespace extkit::fuzz
