/* Prints the rate at which a unit's walk animation plays.
 *
 *     embed samples/human.ext
 */

#include <extkit/extkit.h>
#include <stdio.h>

int main(int argc, char** argv) {
    if (argc != 2) {
        fputs("usage: embed FILE\n", stderr);
        return 2;
    }
    const char* path = argv[1];

    extkit_document* document = extkit_read_file(path, NULL);
    extkit_locomotion* soldier = extkit_locomotion_load(document, NULL, NULL);
    extkit_motion motion = {.size = sizeof motion};
    const int32_t ok = extkit_locomotion_motion(soldier, EXTKIT_GAIT_WALK, EXTKIT_METHOD_RUN, &motion);
    if (ok) {
        printf("%g\n", motion.rate);
    } else {
        fprintf(stderr, "%s\n", extkit_last_error());
    }
    extkit_locomotion_free(soldier);
    extkit_document_free(document);

    return ok ? 0 : 1;
}
