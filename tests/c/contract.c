/* What skerry.h promises beyond its output: statuses, messages, callbacks and buffers. */

#include <math.h>
#include <skerry/skerry.h>
#include <stdio.h>
#include <string.h>

static int failures = 0;

static void check(int holds, const char* what, int line) {
  if (holds) return;
  fprintf(stderr, "line %d: %s (last error: %s)\n", line, what, skerry_last_error());
  ++failures;
}

#define CHECK(condition) check(condition, #condition, __LINE__)
#define FAILS(call, status, part) \
  CHECK((call) == (status) && strstr(skerry_last_error(), part) != NULL)

static void check_partition(void) {
  skerry_partition_params params = skerry_partition_defaults();
  skerry_partition* partition = (skerry_partition*)&params;
  params.depth = 31;
  FAILS(skerry_partition_create(&params, &partition), SKERRY_BAD_ARGUMENT,
        "depth must be in 0..30");
  CHECK(partition == NULL);
  FAILS(skerry_partition_create(NULL, &partition), SKERRY_BAD_ARGUMENT, "params is NULL");
  params.depth = 0;
  params.seed.value = 2930813260U;
  CHECK(skerry_partition_create(&params, &partition) == SKERRY_OK);

  skerry_point points[] = {{41, 47}, {NAN, 0}};
  skerry_cell roots[2];
  uint8_t layer = 9;
  CHECK(skerry_partition_roots(partition, points, 1, roots, &layer, NULL) == SKERRY_OK);
  CHECK(roots[0].i == 41 && roots[0].j == 47 && layer == 0);
  CHECK(skerry_partition_root_of(partition, 47U << 16 | 41, points[0], &roots[1]) == SKERRY_OK);
  CHECK(roots[1].i == 41 && roots[1].j == 47);
  FAILS(skerry_partition_roots(partition, points, 2, roots, NULL, NULL), SKERRY_BAD_ARGUMENT,
        "finite");
  FAILS(skerry_partition_roots(partition, points, 1, NULL, NULL, NULL), SKERRY_BAD_ARGUMENT,
        "roots is NULL");
  CHECK(skerry_partition_roots(partition, NULL, 0, NULL, NULL, NULL) == SKERRY_OK);

  skerry_site_distances distances = {1, 0};
  CHECK(skerry_partition_site(partition, roots[1], &points[1]) == SKERRY_OK);
  CHECK(skerry_partition_distances(partition, &points[1], 1, &distances, NULL) == SKERRY_OK);
  CHECK(distances.nearest < 1e-12 && distances.second > 1e-3);

  uint32_t labels[8];
  const skerry_window window = {0, 0, 3, 3};
  const skerry_execution unknown = {1, "Z80"};
  FAILS(skerry_partition_raster(partition, window, 1, labels, 8, 3, NULL), SKERRY_BAD_ARGUMENT,
        "too few");
  FAILS(skerry_partition_roots(partition, points, 1, roots, NULL, &unknown), SKERRY_BAD_ARGUMENT,
        "Z80");
  skerry_partition_destroy(partition);
  skerry_partition_destroy(NULL);
}

static void check_noise(void) {
  skerry_noise_params params = skerry_noise_defaults();
  skerry_noise* noise = NULL;
  CHECK(skerry_noise_create(&params, &noise) == SKERRY_OK);
  const skerry_point point = {1.5, -0.5};
  const skerry_window pixel = {3, -1, 1, 1};
  float values[] = {1, 2};
  CHECK(skerry_noise_values(noise, &point, 1, &values[0], NULL) == SKERRY_OK);
  CHECK(skerry_noise_raster(noise, pixel, 0.5, &values[1], 1, 1, NULL) == SKERRY_OK);
  CHECK(values[0] == values[1]);
  skerry_noise_destroy(noise);
  params.seed.hash = 2;
  FAILS(skerry_noise_create(&params, &noise), SKERRY_BAD_ARGUMENT, "hash must be");
}

static int32_t constant_field(void* user, const skerry_window* nodes, double step, float* values) {
  const float value = *(const float*)user;
  for (size_t n = 0; n < nodes->width * nodes->height; ++n) values[n] = value;
  return value < 0 || step != 0.5 ? 7 : 0;
}

static int32_t left_half(void* user, const skerry_point* places, size_t count, uint8_t* allowed) {
  (void)user;
  for (size_t n = 0; n < count; ++n) allowed[n] = places[n].x < 10;
  return 0;
}

static int32_t always_second(void* user, skerry_cell root, size_t* kind) {
  (void)user;
  (void)root;
  *kind = 1;
  return 0;
}

static void check_sampler(void) {
  float value = 1;
  skerry_sampler_params params = skerry_sampler_defaults();
  params.radius = 1;
  params.field = constant_field;
  params.mask = left_half;
  params.user = &value;
  skerry_sampler* sampler = NULL;
  FAILS(skerry_sampler_create("poisson", &params, &sampler), SKERRY_BAD_ARGUMENT,
        "'poisson' is not");
  CHECK(skerry_sampler_create("variable", &params, &sampler) == SKERRY_OK);

  const skerry_box box = {0, 0, 20, 20};
  const skerry_execution two_threads = {2, NULL};
  static skerry_disc discs[400];
  size_t needed = 0;
  size_t count = 0;
  FAILS(skerry_sampler_points(sampler, box, NULL, 0, &needed, NULL), SKERRY_TOO_SMALL,
        "room for 0");
  CHECK(skerry_sampler_discs(sampler, box, discs, needed, &count, &two_threads) == SKERRY_OK);
  CHECK(count == needed && count > 15 && discs[count].radius == 0);
  for (size_t n = 0; n < count; ++n) CHECK(discs[n].radius == 2 && discs[n].x < 10);
  value = -1;
  FAILS(skerry_sampler_discs(sampler, box, discs, 400, &count, &two_threads), SKERRY_STOPPED,
        "gave 7");
  value = 3;
  FAILS(skerry_sampler_discs(sampler, box, discs, 400, &count, NULL), SKERRY_BAD_ARGUMENT, "not 3");
  skerry_sampler_destroy(sampler);

  FAILS(skerry_sampler_create("regions", &params, &sampler), SKERRY_BAD_ARGUMENT,
        "field is for variable");
  params.field = NULL;
  params.mask = NULL;
  params.kind_of = always_second;
  CHECK(skerry_sampler_create("regions", &params, &sampler) == SKERRY_OK);
  CHECK(skerry_sampler_discs(sampler, box, discs, 400, &count, NULL) == SKERRY_OK);
  CHECK(count > 200 && discs[0].id >> 60 == 1 && discs[count - 1].id >> 60 == 1);
  skerry_sampler_destroy(sampler);

  const skerry_box vast = {0, 0, 1e7, 1e7};
  params.kind_of = NULL;
  CHECK(skerry_sampler_create("bridson", &params, &sampler) == SKERRY_OK);
  FAILS(skerry_sampler_points(sampler, vast, NULL, 0, &needed, NULL), SKERRY_OUT_OF_MEMORY,
        "cannot be held in memory");
  skerry_sampler_destroy(sampler);
}

int main(void) {
  check_partition();
  check_noise();
  check_sampler();
  const skerry_seed seed = {1, SKERRY_HASH_MIXED};
  uint32_t bits[2] = {0, 1};
  CHECK(skerry_hash_key(seed, -1, 2, 3, &bits[0]) == SKERRY_OK);
  CHECK(skerry_hash_key(seed, 0xFFFFFFFF, 2, 3, &bits[1]) == SKERRY_OK && bits[0] == bits[1]);
  CHECK(strchr(skerry_version(), '.') != NULL && strlen(skerry_target()) > 2);
  return failures == 0 ? 0 : 1;
}
