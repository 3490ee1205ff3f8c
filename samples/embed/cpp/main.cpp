// Prints the rate at which a unit's walk animation plays.
//
//     embed samples/human.ext

#include <iostream>

#include <extkit/extkit.hpp>

namespace {

int explain(const std::vector<extkit::Finding>& findings) {
    for (const extkit::Finding& finding : findings) std::cerr << extkit::to_text(finding);
    return 1;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: embed FILE\n";
        return 2;
    }
    const char* path = argv[1];

    const extkit::Document document = extkit::read_file(path);
    const auto soldier = extkit::load_foot_unit(document);
    if (!soldier.ok()) return explain(soldier.findings);
    const extkit::Locomotion locomotion(soldier.value);
    const double rate = locomotion.motion(extkit::Gait::walk).rate;

    std::cout << rate << '\n';
}
