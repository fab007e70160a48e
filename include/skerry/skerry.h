/* Skerry's generators for C, and for C#, Rust and whatever else can call it. The C++ headers beside
 * this one state what each generator means and its limits; the output is the same, bit for bit.
 *
 * A generator is an immutable handle, safe to share between threads. Every buffer is the caller's.
 * No exception leaves these functions: each gives a status, and skerry_last_error() the reason. */

#ifndef SKERRY_SKERRY_H
#define SKERRY_SKERRY_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C. */

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t skerry_status;
enum {
  SKERRY_OK = 0,
  SKERRY_BAD_ARGUMENT = 1,
  /* The points do not fit. `*count` says how many there are. */
  SKERRY_TOO_SMALL = 2,
  SKERRY_OUT_OF_MEMORY = 3,
  /* One of the caller's functions gave other than 0. */
  SKERRY_STOPPED = 4,
  SKERRY_INTERNAL_ERROR = 5
};

/* The reason for this thread's last status other than SKERRY_OK. It lasts until the next. */
const char* skerry_last_error(void);

/* Such as "0.2.0". */
const char* skerry_version(void);

/* The best instruction set of this CPU, such as "AVX2". */
const char* skerry_target(void);

typedef struct skerry_point {
  double x, y;
} skerry_point;

/* Half-open. */
typedef struct skerry_box {
  double x0, y0, x1, y1;
} skerry_box;

typedef struct skerry_cell {
  int64_t i, j;
} skerry_cell;

/* Pixel (i, j) samples the point (i * step, j * step). */
typedef struct skerry_window {
  int64_t i, j;
  size_t width, height;
} skerry_window;

typedef struct skerry_disc {
  double x, y, radius;
  uint64_t id;
} skerry_disc;

enum { SKERRY_HASH_MIXED = 0, SKERRY_HASH_SMALLXX = 1 };

typedef struct skerry_seed {
  uint32_t value;
  int32_t hash;
} skerry_seed;

/* Wherever this is asked for, NULL means the caller's thread and the best instruction set. */
typedef struct skerry_execution {
  /* At most this many, or 0 for all cores. */
  int32_t threads;
  /* "reference", an instruction set, or NULL for the best. */
  const char* target;
} skerry_execution;

/* The partition. */

typedef struct skerry_partition skerry_partition;

typedef struct skerry_partition_params {
  skerry_seed seed;
  int32_t depth;
  int32_t layer;
  double cell;
  /* Both 0 for an endless plane. */
  int64_t period_columns, period_rows;
} skerry_partition_params;

typedef struct skerry_site_distances {
  double nearest, second;
} skerry_site_distances;

skerry_partition_params skerry_partition_defaults(void);
/* After a failure, *out is NULL. */
skerry_status skerry_partition_create(const skerry_partition_params* params,
                                      skerry_partition** out);
/* As with every destroy, NULL is fine. */
void skerry_partition_destroy(skerry_partition* partition);

/* `stop_layers` may be NULL, which is many times faster. */
skerry_status skerry_partition_roots(const skerry_partition* partition, const skerry_point* points,
                                     size_t count, skerry_cell* roots, uint8_t* stop_layers,
                                     const skerry_execution* execution);
/* `labels` has room for `capacity`, and its rows are `stride` labels apart. */
skerry_status skerry_partition_raster(const skerry_partition* partition, skerry_window window,
                                      double step, uint32_t* labels, size_t capacity, size_t stride,
                                      const skerry_execution* execution);
skerry_status skerry_partition_distances(const skerry_partition* partition,
                                         const skerry_point* points, size_t count,
                                         skerry_site_distances* distances,
                                         const skerry_execution* execution);
/* The root that `label` stands for, given a place that has it. */
skerry_status skerry_partition_root_of(const skerry_partition* partition, uint32_t label,
                                       skerry_point place, skerry_cell* root);
skerry_status skerry_partition_site(const skerry_partition* partition, skerry_cell root,
                                    skerry_point* site);

/* Octavia noise. */

typedef struct skerry_noise skerry_noise;

typedef struct skerry_noise_params {
  skerry_seed seed;
  double cell;
  /* 2 for 2x2, or 3 for 3x3. */
  int32_t stack;
  int32_t octaves;
  int32_t samples;
  double ratio, softness, bias, range;
  int64_t period_columns, period_rows;
} skerry_noise_params;

skerry_noise_params skerry_noise_defaults(void);
skerry_status skerry_noise_create(const skerry_noise_params* params, skerry_noise** out);
void skerry_noise_destroy(skerry_noise* noise);

skerry_status skerry_noise_values(const skerry_noise* noise, const skerry_point* points,
                                  size_t count, float* values, const skerry_execution* execution);
skerry_status skerry_noise_raster(const skerry_noise* noise, skerry_window window, double step,
                                  float* values, size_t capacity, size_t stride,
                                  const skerry_execution* execution);

/* Point sets. */

typedef struct skerry_sampler skerry_sampler;

/* As `rounds`: go on until no candidate is undecided. */
#define SKERRY_ALL_ROUNDS INT32_MAX

enum {
  SKERRY_FILL_NONE = 0,
  SKERRY_FILL_JITTERED = 1,
  SKERRY_FILL_PRIORITY = 2,
  SKERRY_FILL_MAXIMAL = 3
};

typedef struct skerry_region_kind {
  int32_t fill;
  /* 0 for the sampler's. */
  double radius;
} skerry_region_kind;

/* The caller's functions. Each gives 0, or anything else to stop the call, and must not unwind.
 * They run on the call's threads, and must always give one answer for a place. */

/* Sets values[row * nodes->width + column], in 0..1, for the pixels of `nodes`. */
typedef int32_t (*skerry_field)(void* user, const skerry_window* nodes, double step, float* values);
/* Sets allowed[n] to 0 if no point may stand at places[n], and otherwise to 1. */
typedef int32_t (*skerry_mask)(void* user, const skerry_point* places, size_t count,
                               uint8_t* allowed);
/* Sets *kind to the region's index in `kinds`. */
typedef int32_t (*skerry_kind_of)(void* user, skerry_cell root, size_t* kind);

/* The sampler copies all that these point to, but `user`. */
typedef struct skerry_sampler_params {
  skerry_seed seed;
  /* Give at most one; 0 is not given. */
  double radius, density;
  int32_t rounds, candidates, tries, steps, throws;
  int32_t torus;

  /* For "variable". 0 is twice the radius. */
  double radius_max;
  int32_t field_samples;
  /* At most one of these. With neither, each point draws its own radius. */
  const skerry_noise* field_noise;
  skerry_field field;
  /* No points where this noise is under `sea_level`, or where the function says so. */
  const skerry_noise* mask_noise;
  double sea_level;
  skerry_mask mask;

  /* For "regions". */
  double cell;
  int32_t depth;
  const skerry_region_kind* kinds;
  size_t kind_count;
  skerry_kind_of kind_of;

  /* Given to the caller's functions. */
  void* user;
} skerry_sampler_params;

skerry_sampler_params skerry_sampler_defaults(void);
/* `method` is a name such as "priority". */
skerry_status skerry_sampler_create(const char* method, const skerry_sampler_params* params,
                                    skerry_sampler** out);
void skerry_sampler_destroy(skerry_sampler* sampler);

/* No seed puts more points than this in `box`. */
skerry_status skerry_sampler_max_points(const skerry_sampler* sampler, skerry_box box,
                                        size_t* count);
/* Writes the points of `box`, and sets *count. To learn the count, give no capacity and
 * expect SKERRY_TOO_SMALL, unless there are none. */
skerry_status skerry_sampler_points(const skerry_sampler* sampler, skerry_box box,
                                    skerry_point* points, size_t capacity, size_t* count,
                                    const skerry_execution* execution);
/* The same, with each point's radius and id. */
skerry_status skerry_sampler_discs(const skerry_sampler* sampler, skerry_box box,
                                   skerry_disc* discs, size_t capacity, size_t* count,
                                   const skerry_execution* execution);

/* The hash of one key. Salts from 2^31 up are the caller's. */
skerry_status skerry_hash_key(skerry_seed seed, int64_t a, int64_t b, uint32_t salt,
                              uint32_t* bits);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
