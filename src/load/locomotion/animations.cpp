#include "load/locomotion/animations.hpp"

#include <iterator>
#include <vector>

#include "base/built_in_data.hpp"
#include "base/text.hpp"

namespace extkit {
namespace {

const Document& usual_clips() {
    static const Document document = read_text(std::string(built_in_text("usual_clips")));
    return document;
}

bool is_clip_block(Node block) {
    return (block.is("sequence") || block.is("blend")) && block.value(0);
}

std::vector<Node> blocks_of_clip(const Document& list, std::string_view clip) {
    std::vector<Node> found;
    for (const Node animation : list.root().blocks()) {
        if (!animation.is("animation")) continue;
        for (const Node block : animation.blocks()) {
            if (is_clip_block(block) && block.value(0).is(clip)) found.push_back(block);
        }
    }
    return found;
}

void read_clips(Reader& reader, Node animation, AnimationList& list) {
    for (const Node clip : animation.blocks()) {
        if (!is_clip_block(clip)) continue;
        // Naming a clip again changes only what the later block writes.
        double& speed = list.speeds.try_emplace(lower(clip.value(0).text()), 1).first->second;
        speed = reader.number(clip["speed"].value(0)).value_or(speed);
    }
}

}  // namespace

std::string usual_clip(Game game, Method method, Gait mode) {
    return usual_clips().root()[to_string(game)][to_string(method)][to_string(mode)].value(0).text();
}

Node clip_block(const Document& list, std::string_view clip) {
    const std::vector<Node> blocks = blocks_of_clip(list, clip);
    return blocks.empty() ? Node() : blocks.back();
}

Node clip_setting(const Document& list, std::string_view clip, std::string_view key) {
    Node setting;
    for (const Node block : blocks_of_clip(list, clip)) {
        if (block[key]) setting = block[key];
    }
    return setting;
}

std::string clip_file(const Document& list, std::string_view clip) {
    const Node file = clip_setting(list, clip, "file").value(0);
    std::string path = lower(file ? file.text() : std::string(clip));
    if (!path.ends_with(".anm")) path += ".anm";
    return path;
}

void take_usual_scales(AnimationScales& scales, const AnimationList& animations, Game game) {
    for (const Method method : {Method::run, Method::crawl, Method::swim}) {
        for (const Gait mode : modes_of(method)) {
            auto scale = animations.scale_of(usual_clip(game, method, mode));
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
