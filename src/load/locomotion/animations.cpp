#include "load/locomotion/animations.hpp"

#include <iterator>

#include "base/built_in_data.hpp"
#include "base/text.hpp"

namespace extkit {
namespace {

const Document& usual_clips() {
    static const Document document = read_text(std::string(built_in_text("usual_clips")));
    return document;
}

void read_clips(Reader& reader, Node animation, AnimationList& list) {
    for (const Node clip : animation.blocks()) {
        if ((!clip.is("sequence") && !clip.is("blend")) || !clip.value(0)) continue;
        // Naming a clip again changes only what the later block writes.
        double& speed = list.speeds.try_emplace(lower(clip.value(0).text()), 1).first->second;
        speed = reader.number(clip["speed"].value(0)).value_or(speed);
    }
}

}  // namespace

void take_usual_scales(AnimationScales& scales, const AnimationList& animations, Game game) {
    const Node tables = usual_clips().root()[to_string(game)];
    for (const Method method : {Method::run, Method::crawl, Method::swim}) {
        for (const Gait mode : modes_of(method)) {
            auto scale = animations.scale_of(tables[to_string(method)][to_string(mode)].value(0).text());
            if (!scale) continue;
            scale->source = ScaleSource::usual_clip;
            scales.at(method, mode) = std::move(*scale);
        }
    }
}

Loaded<AnimationList> load_animations(const Document& document) {
    Reader reader(document);
    AnimationList list;
    for (const Node block : document.root().blocks()) {
        if (block.is("animation")) read_clips(reader, block, list);
    }
    return reader.finish(std::move(list));
}

Loaded<AnimationList> load_animations(const Workspace& workspace) {
    if (!workspace.contains(soldier_animations_path)) return {};
    return load_animations(workspace.read(soldier_animations_path));
}

}  // namespace extkit
