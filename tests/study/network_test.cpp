#include "study/network.hpp"

#include <doctest/doctest.h>

#include <utility>

#include "catalog/built_in_networks.hpp"
#include "search/search.hpp"
#include "study/hardware.hpp"
#include "support/requests.hpp"

namespace loopnest {
namespace {

NetworkRequest on_lecture(std::vector<Layer> layers, const char* dataflow) {
  return {Network(std::move(layers)), arch_preset("lecture"), dataflow};
}

std::string read_on(const char* dataflow, const char* layer) {
  const Workload& workload = example(layer).workload;
  return dataflow_text(layer_dataflow(dataflow, workload, arch_preset("lecture")), workload);
}

TEST_CASE("a network's layers are searched as each would be alone, and equal ones once") {
  const Workload wide = gemm(256, 512, 512);
  const Workload thin = gemm(960, 64, 3);
  const NetworkResult result = answer<NetworkJob>(on_lecture({{"a", wide, 2}, {"b", thin, 1}, {"a", wide, 3}}, "K|N"));
  const SearchResult first = find_best(request_for(wide, "K|N"));
  const SearchResult second = find_best(request_for(thin, "K|N"));
  CHECK(result.shape_of == std::vector<std::size_t>{0, 1, 0});
  CHECK(result.layer(1).result == second);
  CHECK(result.layer(2).result == first);
  CHECK(result.total.macs == static_cast<double>((5 * wide.macs()) + thin.macs()));
  CHECK(result.total.energy_pj == (5 * first.best.total_pj) + second.best.total_pj);
  CHECK(result.total.cycles == static_cast<double>((5 * first.best.cycles) + second.best.cycles));
  CHECK(result.total.utilization() == result.total.macs / result.total.cycles / 256);
  CHECK(result.warnings.empty());
}

TEST_CASE("attention's keys and values have the bits and the density of inputs, and not of weights") {
  NetworkRequest request{built_in_network("llama-3-8b", {}), arch_preset("lecture")};
  request.elements = {.bits = {{"input", 8}, {"weight", 4}}, .density = {{"weight", 0.5}}};
  for (std::size_t index = 0; index < request.network.layers().size(); ++index) {
    const Layer layer = request.layer(index);
    const bool attends = layer.name == "scores" || layer.name == "context";
    CHECK(element_bits(layer.workload, request.arch, 1) == (attends ? 8 : 4));
    CHECK(density(layer.workload, 1) == (attends ? 1 : 0.5));
  }
  const SweepRequest sweep{.vary = {{"", Knob::bits, {{2}}, "weight"}}};
  CHECK(element_bits(point_workload(sweep, 0, request.layer(3).workload), request.arch, 1) == 8);
  CHECK(element_bits(point_workload(sweep, 0, request.layer(0).workload), request.arch, 1) == 2);
}

TEST_CASE("layers of one size but another stride are not equal") {
  const std::vector<Dimension> sizes{{"K", 8}, {"P", 4}, {"R", 3}};
  const std::vector<Layer> layers{{"plain", make_conv(sizes)},
                                  {"strided", make_conv(sizes, {.stride = {2, 2}})},
                                  {"by its input", make_conv(sizes, {.input = HeightWidth{6, 1}})}};
  CHECK(answer<NetworkJob>(on_lecture(layers, "any")).shape_of == std::vector<std::size_t>{0, 1, 0});
}

TEST_CASE("a layer that cannot be mapped is reported, and the others still run") {
  NetworkRequest request = on_lecture({{"big", gemm(2, 64, 64), 4}, {"small", gemm(64, 2, 2), 1}}, "K|N");
  request.arch.levels[1].bytes = 256;
  const NetworkResult result = answer<NetworkJob>(request);
  CHECK(result.layer(0).error->code == "nothing_fits");
  CHECK(result.failed == 1);
  CHECK(result.total.macs == 256);

  request = on_lecture({{"gemm", gemm(4, 4, 4)}, {"conv", make_conv({{"K", 4}})}}, "any");
  request.arch.levels[2].keeps = {"W"};
  CHECK(answer<NetworkJob>(request).layer(0).error->code == "unknown_tensor");
  CHECK(answer<NetworkJob>(request).layer(1).result->optimal);
}

TEST_CASE("what suits no layer fails the request") {
  CHECK_THROWS_AS(answer<NetworkJob>(on_lecture({{"a", gemm(4, 4, 4)}}, "X|Y")), Error);
  CHECK_THROWS_AS(answer<NetworkJob>(on_lecture({{"a", gemm(4, 4, 4)}}, "L9: C|K")), Error);
  CHECK_THROWS_AS(answer<NetworkJob>(NetworkRequest{{}, arch_preset("lecture")}), Error);
}

TEST_CASE("a dataflow is taken as written where it can be, and otherwise by role") {
  CHECK(read_on("C|K", "alexnet-conv3") == "C|K");
  CHECK(read_on("K|N", "alexnet-conv3") == "K|N");
  CHECK(read_on("C|K", "lecture-fc") == "K|N");
  CHECK(read_on("M|N", "resnet-3x3") == "P|K");
  CHECK(read_on("GC|K", "resnet-3x3") == "C|K");
  CHECK(read_on("GC|K", "mobilenet-depthwise") == "GC|K");
  CHECK(read_on("GC|K", "attention-scores") == "GK|N");
  CHECK(read_on("GC|K", "lecture-fc") == "K|N");
}

TEST_CASE("a dataflow that suits some layers badly says so") {
  const std::vector<Layer> layers{{"conv", example("resnet-1x1").workload},
                                  {"depthwise", example("mobilenet-depthwise").workload},
                                  {"fc", example("lecture-fc").workload}};
  CHECK(answer<NetworkJob>(on_lecture(layers, "K|N")).warnings.at(0).code == "dataflow_two_meanings");
  CHECK(answer<NetworkJob>(on_lecture(layers, "C|K")).warnings.at(0).code == "dataflow_one_pe");
  CHECK(answer<NetworkJob>(on_lecture(layers, "GC|K")).warnings.empty());
}

TEST_CASE("a network fills in, and neither slices nor threads change it") {
  const NetworkRequest request{built_in_network("resnet-50"), arch_preset("lecture"), "C|K"};
  NetworkJob job(request);
  double progress = 0;
  Count pending = job.result().pending;
  int partial = 0;
  while (!job.advance(1)) {
    CHECK(job.progress() >= std::exchange(progress, job.progress()));
    partial += job.result().pending < std::exchange(pending, job.result().pending) ? 1 : 0;
  }
  CHECK(partial + 1 == std::ssize(job.result().shapes));
  CHECK(job.result().pending == 0);
  CHECK(answer<NetworkJob>(request, 5) == job.result());
}

}  // namespace
}  // namespace loopnest
