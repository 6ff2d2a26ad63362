#include "api/study_tasks.hpp"

#include "api/core_task.hpp"
#include "api/hardware_codec.hpp"
#include "study/sweep.hpp"
#include "study/traffic.hpp"
#include "study/tune.hpp"

namespace loopnest::inline api {

TaskTable study_tasks() {
  return {{"network", start_job<NetworkJob, decode_network_request>},
          {"sweep", start_job<SweepJob, decode_sweep_request>},
          {"tune", start_job<TuneJob, decode_tune_request>},
          {"traffic", start_job<TrafficJob, decode_traffic_request>}};
}

}  // namespace loopnest::inline api
