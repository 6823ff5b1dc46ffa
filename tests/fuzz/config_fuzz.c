// Any config file gives settings that a server can run with, or an error that names the file.
#include <assert.h>
#include <string.h>

#include "server/options.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    struct options options = options_default();
    struct error error;
    if (options_read_config(&options, "file", (const char *)bytes, size, &error))
        assert(options.threads > 0 && options.recipe.overrides.sea_percent <= 90 &&
               *options.listen.host);
    else
        assert(strncmp(error.text, "file: ", 6) == 0);
    return 0;
}

void fuzz_seeds(void) {
    const char *seed = "{\"seed\": \"caf\\u00e9\", \"preset\": \"city\", \"sea_percent\": 1e1,\n"
                       "\"listen\": \"[::1]:80\", \"http\": \"off\", \"lan\": true,\n"
                       "\"proxies\": \"10.0.0.2/8, fd00::1\",\n"
                       "\"expect-world\": \"0123456789abcdef\", \"threads\": \"2\"}";
    fuzz_seed(seed, strlen(seed));
}
