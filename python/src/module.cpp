#include "python/src/binding.hpp"

// skerry::Error is a std::invalid_argument, which nanobind raises as ValueError.
NB_MODULE(_core, module) {
  using namespace skerry;
  namespace nb = nanobind;
  // A daemon thread's objects outlive the interpreter.
  nb::set_leak_warnings(false);

  module.def(
      "targets",
      [] {
        std::vector<std::string_view> names;
        for (const Target target : Target::supported()) names.push_back(target.name());
        return names;
      },
      "The instruction sets that this CPU runs, best first.");
  nb::class_<Seed>(module, "Seed")
      .def("__init__", [](Seed* seed, std::int64_t value, bool smallxx) {
        new (seed) Seed(value, smallxx ? HashKind::smallxx : HashKind::mixed);
      });
  python::bind_fields(module);
  python::bind_samplers(module);
  python::bind_measures(module);
}
