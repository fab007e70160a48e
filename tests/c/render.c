/* `skerry partition`, `noise` and `points` with raw output, through the C interface. */

#include <skerry/skerry.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char** words;

/* The word after --name, "" if that is last, or NULL if there is none. */
static const char* option(const char* name) {
  for (char** word = words; *word != NULL; ++word) {
    if (strncmp(*word, "--", 2) == 0 && strcmp(*word + 2, name) == 0) return word[1] ? word[1] : "";
  }
  return NULL;
}

static int is(const char* name, const char* value) {
  return option(name) != NULL && strcmp(option(name), value) == 0;
}

/* Number `n` of an option's list. */
static double nth(const char* name, int n, double fallback) {
  const char* text = option(name);
  if (text == NULL) return fallback;
  for (; n > 0; --n) text += strcspn(text, ",x") + 1;
  return strtod(text, NULL);
}

static double number(const char* name, double fallback) { return nth(name, 0, fallback); }
static int32_t whole(const char* name, int32_t fallback) { return (int32_t)number(name, fallback); }

static void must(skerry_status status) {
  if (status == SKERRY_OK) return;
  fprintf(stderr, "%s\n", skerry_last_error());
  exit(2);
}

static skerry_seed seed(void) {
  const skerry_seed given = {(uint32_t)number("seed", 0),
                             is("hash", "smallxx") ? SKERRY_HASH_SMALLXX : SKERRY_HASH_MIXED};
  return given;
}

static skerry_window window(void) {
  const skerry_window given = {(int64_t)nth("origin", 0, 0), (int64_t)nth("origin", 1, 0),
                               (size_t)nth("size", 0, 0), (size_t)nth("size", 1, 0)};
  return given;
}

static void render_partition(void* pixels, size_t count) {
  skerry_partition_params params = skerry_partition_defaults();
  params.seed = seed();
  params.depth = whole("depth", params.depth);
  params.layer = whole("layer", params.layer);
  params.cell = number("cell", params.cell);
  params.period_columns = params.period_rows = whole("period", 0);
  skerry_partition* partition = NULL;
  must(skerry_partition_create(&params, &partition));
  must(skerry_partition_raster(partition, window(), number("step", 0), pixels, count,
                               window().width, NULL));
  skerry_partition_destroy(partition);
}

static void render_noise(void* pixels, size_t count) {
  skerry_noise_params params = skerry_noise_defaults();
  params.seed = seed();
  params.cell = number("cell", params.cell);
  params.stack = whole("stack", params.stack);
  params.octaves = whole("octaves", params.octaves);
  params.samples = whole("samples", params.samples);
  params.ratio = number("ratio", params.ratio);
  params.softness = number("softness", params.softness);
  params.bias = number("bias", params.bias);
  params.range = number("range", params.range);
  params.period_columns = params.period_rows = whole("period", 0);
  skerry_noise* noise = NULL;
  must(skerry_noise_create(&params, &noise));
  const skerry_execution two_threads = {2, NULL};
  must(skerry_noise_raster(noise, window(), number("step", 0), pixels, count, window().width,
                           &two_threads));
  skerry_noise_destroy(noise);
}

static size_t parse_kinds(skerry_region_kind* kinds) {
  size_t count = 0;
  for (const char* text = option("kinds"); text != NULL; text = strchr(text, ',')) {
    static const char initials[] = "njpm";
    text += *text == ',';
    const char* after = text + strcspn(text, ":,");
    kinds[count].fill = (int32_t)(strchr(initials, *text) - initials);
    kinds[count++].radius = *after == ':' ? strtod(after + 1, NULL) : 0;
  }
  return count;
}

static skerry_sampler* make_sampler(const char* method) {
  skerry_sampler_params params = skerry_sampler_defaults();
  params.seed = seed();
  params.radius = number("radius", 0);
  params.density = number("density", 0);
  params.rounds = is("rounds", "all") ? SKERRY_ALL_ROUNDS : whole("rounds", params.rounds);
  params.candidates = whole("candidates", params.candidates);
  params.tries = whole("tries", params.tries);
  params.steps = whole("steps", params.steps);
  params.throws = whole("throws", params.throws);
  params.torus = option("torus") != NULL;
  params.radius_max = number("radius-max", 0);
  params.field_samples = whole("field-samples", params.field_samples);
  params.cell = number("cell", params.cell);
  params.depth = whole("depth", params.depth);
  skerry_region_kind kinds[16];
  params.kinds = kinds;
  params.kind_count = parse_kinds(kinds);

  skerry_noise* noise = NULL;
  if (is("field", "noise")) {
    skerry_noise_params shape = skerry_noise_defaults();
    shape.seed = seed();
    shape.cell = number("field-cell", 0);
    shape.octaves = whole("field-octaves", 0);
    must(skerry_noise_create(&shape, &noise));
    params.field_noise = params.mask_noise = noise;
    params.sea_level = number("sea-level", 0);
  }
  skerry_sampler* sampler = NULL;
  must(skerry_sampler_create(method, &params, &sampler));
  skerry_noise_destroy(noise);
  return sampler;
}

static void write_points(const char* method) {
  skerry_sampler* sampler = make_sampler(method);
  const skerry_box box = {nth("box", 0, 0), nth("box", 1, 0), nth("box", 2, 1), nth("box", 3, 1)};
  const size_t columns = strcmp(method, "regions") == 0    ? 4
                         : strcmp(method, "variable") == 0 ? 3
                                                           : 2;
  size_t count = 0;
  must(skerry_sampler_max_points(sampler, box, &count));
  void* buffer = malloc(count * sizeof(skerry_disc));
  if (columns == 2) {
    must(skerry_sampler_points(sampler, box, buffer, count, &count, NULL));
    fwrite(buffer, sizeof(skerry_point), count, stdout);
  } else {
    must(skerry_sampler_discs(sampler, box, buffer, count, &count, NULL));
    for (const skerry_disc* disc = buffer; count-- > 0; ++disc) {
      const double row[] = {disc->x, disc->y, disc->radius, (double)(disc->id >> 60)};
      fwrite(row, sizeof(double), columns, stdout);
    }
  }
  free(buffer);
  skerry_sampler_destroy(sampler);
}

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  words = argv;
  if (strcmp(argv[1], "points") == 0) {
    write_points(argv[2]);
    return 0;
  }
  const size_t count = window().width * window().height;
  if (count == 0) return 2;
  void* pixels = malloc(4 * count);
  (strcmp(argv[1], "noise") == 0 ? render_noise : render_partition)(pixels, count);
  fwrite(pixels, 4, count, stdout);
  free(pixels);
  return 0;
}
