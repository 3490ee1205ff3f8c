#include "c_api/playbook.hpp"

#include <utility>

#include "c_api/findings.hpp"
#include "c_api/reading.hpp"
#include "extkit/load/playbook.hpp"

using namespace extkit::c_api;

extkit_playbook* extkit_playbook_load(const extkit_document* document, extkit_findings** findings) {
    clear_findings(findings);
    return guarded(document, [&]() -> extkit_playbook* {
        auto loaded = load_playbook(document->value);
        if (!accept_load(loaded.findings, findings)) return nullptr;
        return new extkit_playbook{extkit::multitask::Definition(std::move(loaded.value))};
    });
}

uint32_t extkit_playbook_interactions(const extkit_playbook* playbook, const char** names, uint32_t capacity) {
    if (playbook == nullptr) return 0;
    return give_list(playbook->value.playbook().interactions, names, capacity,
                     [](const auto& interaction) { return interaction.name.c_str(); });
}

void extkit_playbook_free(extkit_playbook* playbook) {
    delete playbook;
}
