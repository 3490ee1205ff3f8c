#include "check/rules/texts/texts.hpp"

#include "diagnostics/rules/files.hpp"
#include "diagnostics/rules/texts.hpp"

namespace extkit {
namespace {

constexpr BlockRule text_block_rules[] = {
    {"texts", read_text_table},
    {"text of key", yield_text_of_key},
    {"text of file", yield_text_of_file},
    {"text of item", yield_text_of_item},
    {"texts of folder", yield_texts_of_folder},
    {"text key", yield_written_text_key},
};

constexpr FileReader text_readers[] = {{"catalogue", read_text_catalogue}};

}  // namespace

Topic text_topic() {
    return {.rules = {text_rules, std::span(&file_rule("wrong-encoding"), 1)},
            .check_mod = [](ModContext& mod) { check_needed_texts(mod, review_texts(mod)); },
            .block_rules = text_block_rules,
            .readers = text_readers};
}

}  // namespace extkit
