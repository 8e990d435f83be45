// Ray tracing pipelines, ray queries and hit objects: SPV_KHR_ray_tracing, SPV_KHR_ray_query,
// SPV_EXT_shader_invocation_reorder and their kin.

#include "spirv/validate/signatures.h"

namespace sheen::spirv::validate {
namespace {

using namespace patterns;
using enum Op;

constexpr ModelSet generating = {Model::RayGeneration};
constexpr ModelSet tracing = {Model::RayGeneration, Model::ClosestHit, Model::Miss};
constexpr ModelSet calling = tracing | ModelSet{Model::Callable};

constexpr Pattern none = unchecked;
constexpr Pattern word = integer32;
constexpr Pattern index = unsigned32;
constexpr Pattern point = floats.vector(3).bits(32);
constexpr Pattern transform = floats.matrix(4, 3).bits(32);
constexpr Pattern scene = declared_by(TypeAccelerationStructureKHR);
constexpr Pattern query = declared_by(TypeRayQueryKHR).pointer();
constexpr Pattern intersection = integer32.constant();
constexpr Pattern hit_nv = declared_by(TypeHitObjectNV).pointer();
constexpr Pattern hit = declared_by(TypeHitObjectEXT).pointer();
constexpr Pattern payload = any_type.pointer_in({StorageClass::RayPayloadKHR, StorageClass::IncomingRayPayloadKHR});
constexpr Pattern callable_data =
    any_type.pointer_in({StorageClass::CallableDataKHR, StorageClass::IncomingCallableDataKHR});
constexpr Pattern attributes_nv = any_type.pointer_in({StorageClass::HitObjectAttributeNV});
constexpr Pattern attributes = any_type.pointer_in({StorageClass::HitObjectAttributeEXT});

// A ray is `point, float32, point, float32`: its origin, its least distance, its direction and its greatest distance.
// clang-format off
constexpr Signature rows[] = {
    {{TraceRayKHR}, none, {scene, word, word, word, word, word, point, float32, point, float32, payload}, tracing},
    {{ExecuteCallableKHR}, none, {unsigned32, callable_data}, calling},
    {{ReportIntersectionKHR}, boolean, {float32, unsigned32}, {Model::Intersection}},
    {{IgnoreIntersectionKHR, TerminateRayKHR}, none, {}, {Model::AnyHit}},

    {{RayQueryInitializeKHR}, none, {query, scene, word, word, point, float32, point, float32}},
    {{RayQueryTerminateKHR, RayQueryConfirmIntersectionKHR}, none, {query}},
    {{RayQueryGenerateIntersectionKHR}, none, {query, float32}},
    {{RayQueryProceedKHR, RayQueryGetIntersectionCandidateAABBOpaqueKHR, RayQueryGetIntersectionFrontFaceKHR,
      RayQueryIsSphereHitNV, RayQueryIsLSSHitNV},
     boolean, {query, intersection}},
    {{RayQueryGetRayTMinKHR, RayQueryGetIntersectionTKHR, RayQueryGetIntersectionSphereRadiusNV,
      RayQueryGetIntersectionLSSHitValueNV},
     float32, {query, intersection}},
    {{RayQueryGetRayFlagsKHR, RayQueryGetIntersectionTypeKHR, RayQueryGetIntersectionInstanceCustomIndexKHR,
      RayQueryGetIntersectionInstanceIdKHR, RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR,
      RayQueryGetIntersectionGeometryIndexKHR, RayQueryGetIntersectionPrimitiveIndexKHR,
      RayQueryGetIntersectionClusterIdNV},
     word, {query, intersection}},
    {{RayQueryGetWorldRayDirectionKHR, RayQueryGetWorldRayOriginKHR, RayQueryGetIntersectionObjectRayDirectionKHR,
      RayQueryGetIntersectionObjectRayOriginKHR, RayQueryGetIntersectionSpherePositionNV},
     point, {query, intersection}},
    {{RayQueryGetIntersectionBarycentricsKHR}, point.count(2), {query, intersection}},
    {{RayQueryGetIntersectionObjectToWorldKHR, RayQueryGetIntersectionWorldToObjectKHR},
     transform, {query, intersection}},
    {{RayQueryGetIntersectionTriangleVertexPositionsKHR}, point.array(3), {query, intersection}},
    {{RayQueryGetIntersectionLSSPositionsNV}, point.array(2), {query, intersection}},
    {{RayQueryGetIntersectionLSSRadiiNV}, float32.array(2), {query, intersection}},

    {{HitObjectTraceRayEXT, HitObjectTraceReorderExecuteEXT},
     none,
     {hit, scene, word, index, index, index, index, point, float32, point, float32, payload, word, word},
     tracing},
    {{HitObjectTraceRayMotionEXT, HitObjectTraceMotionReorderExecuteEXT},
     none, {hit, scene, word, index, index, index, index, point, float32, point, float32, float32, payload, word, word},
     tracing},
    {{HitObjectRecordMissEXT, HitObjectRecordMissMotionEXT},
     none, {hit, word, index, point, float32, point, float32, float32}, tracing},
    {{HitObjectRecordFromQueryEXT}, none, {hit, query, word, attributes}, tracing},
    {{HitObjectRecordEmptyEXT, HitObjectSetShaderBindingTableRecordIndexEXT}, none, {hit, word}, tracing},
    {{HitObjectExecuteShaderEXT, HitObjectReorderExecuteShaderEXT}, none, {hit, payload, word, word}, tracing},
    {{HitObjectGetAttributesEXT}, none, {hit, attributes}, tracing},
    {{HitObjectIsEmptyEXT, HitObjectIsHitEXT, HitObjectIsMissEXT}, boolean, {hit}, tracing},
    {{HitObjectGetHitKindEXT, HitObjectGetPrimitiveIndexEXT, HitObjectGetGeometryIndexEXT, HitObjectGetInstanceIdEXT,
      HitObjectGetInstanceCustomIndexEXT, HitObjectGetShaderBindingTableRecordIndexEXT, HitObjectGetRayFlagsEXT},
     word, {hit}, tracing},
    {{HitObjectGetCurrentTimeEXT, HitObjectGetRayTMinEXT, HitObjectGetRayTMaxEXT}, float32, {hit}, tracing},
    {{HitObjectGetObjectRayOriginEXT, HitObjectGetObjectRayDirectionEXT, HitObjectGetWorldRayOriginEXT,
      HitObjectGetWorldRayDirectionEXT},
     point, {hit}, tracing},
    {{HitObjectGetObjectToWorldEXT, HitObjectGetWorldToObjectEXT}, transform, {hit}, tracing},
    {{HitObjectGetShaderRecordBufferHandleEXT}, integers.vector(2).bits(32), {hit}, tracing},
    {{HitObjectGetIntersectionTriangleVertexPositionsEXT}, point.array(3), {hit}, tracing},
    {{ReorderThreadWithHitObjectEXT}, none, {hit, word, word}, generating},
    {{ReorderThreadWithHintEXT, ReorderThreadWithHintNV}, none, {word, word}, generating},

    {{HitObjectTraceRayNV},
     none, {hit_nv, scene, word, index, index, index, index, point, float32, point, float32, payload}, tracing},
    {{HitObjectTraceRayMotionNV},
     none,
     {hit_nv, scene, word, index, index, index, index, point, float32, point, float32, float32, payload},
     tracing},
    {{HitObjectRecordHitNV},
     none,
     {hit_nv, scene, word, word, word, index, index, index, point, float32, point, float32, attributes_nv},
     tracing},
    {{HitObjectRecordHitMotionNV},
     none,
     {hit_nv, scene, word, word, word, index, index, index, point, float32, point, float32, float32, attributes_nv},
     tracing},
    {{HitObjectRecordHitWithIndexNV},
     none, {hit_nv, scene, word, word, word, index, index, point, float32, point, float32, attributes_nv}, tracing},
    {{HitObjectRecordHitWithIndexMotionNV},
     none, {hit_nv, scene, word, word, word, index, index, point, float32, point, float32, float32, attributes_nv},
     tracing},
    {{HitObjectRecordEmptyNV, HitObjectRecordMissNV, HitObjectRecordMissMotionNV},
     none, {hit_nv, index, point, float32, point, float32, float32}, tracing},
    {{HitObjectExecuteShaderNV}, none, {hit_nv, payload}, tracing},
    {{HitObjectGetAttributesNV}, none, {hit_nv, attributes_nv}, tracing},
    {{HitObjectIsEmptyNV, HitObjectIsHitNV, HitObjectIsMissNV, HitObjectIsSphereHitNV, HitObjectIsLSSHitNV},
     boolean, {hit_nv}, tracing},
    {{HitObjectGetHitKindNV, HitObjectGetPrimitiveIndexNV, HitObjectGetGeometryIndexNV, HitObjectGetInstanceIdNV,
      HitObjectGetInstanceCustomIndexNV, HitObjectGetShaderBindingTableRecordIndexNV, HitObjectGetClusterIdNV},
     word, {hit_nv}, tracing},
    {{HitObjectGetCurrentTimeNV, HitObjectGetRayTMinNV, HitObjectGetRayTMaxNV, HitObjectGetSphereRadiusNV},
     float32, {hit_nv}, tracing},
    {{HitObjectGetObjectRayOriginNV, HitObjectGetObjectRayDirectionNV, HitObjectGetWorldRayOriginNV,
      HitObjectGetWorldRayDirectionNV, HitObjectGetSpherePositionNV},
     point, {hit_nv}, tracing},
    {{HitObjectGetObjectToWorldNV, HitObjectGetWorldToObjectNV}, transform, {hit_nv}, tracing},
    {{HitObjectGetShaderRecordBufferHandleNV}, integers.vector(2).bits(32), {hit_nv}, tracing},
    {{HitObjectGetLSSPositionsNV}, point.array(2), {hit_nv}, tracing},
    {{HitObjectGetLSSRadiiNV}, float32.array(2), {hit_nv}, tracing},
    {{ReorderThreadWithHitObjectNV}, none, {hit_nv, word, word}, generating},
};
// clang-format on

/// Payloads, callable data and attributes, which are the pointers whose storage class is prescribed, are passed whole.
bool check_variables(Validator& validator, const Instruction& instruction, const SignatureView& signature) {
    for (size_t position = 1; position < signature.positions.size(); ++position) {
        const ResultId id = id_at(instruction, position);
        if (signature.positions[position].storage_class_count != 0 && validator.definition(id).op != Variable) {
            return validator.fail(instruction, "{} of {} must be a whole variable, but {} is not",
                                  position_name(validator, instruction, position), spell(instruction.op),
                                  validator.name(id));
        }
    }
    return true;
}

/// The position of the optional hint of an instruction that reorders threads. Zero for any other.
size_t hint_position(Op op) {
    switch (op) {
        case ReorderThreadWithHitObjectNV:
        case ReorderThreadWithHitObjectEXT:
            return 2;
        case HitObjectReorderExecuteShaderEXT:
            return 3;
        case HitObjectTraceReorderExecuteEXT:
            return 13;
        case HitObjectTraceMotionReorderExecuteEXT:
            return 14;
        default:
            return 0;
    }
}

bool check_reordering(Validator& validator, const Instruction& instruction, size_t hint) {
    if (id_at(instruction, hint) != 0 && id_at(instruction, hint + 1) == 0) {
        return validator.fail(instruction, "the hint of {} must be followed by its number of bits",
                              spell(instruction.op));
    }
    return validator.require_models(instruction, generating);
}

}  // namespace

bool concerns_ray_tracing(Op op) {
    return find_signature<rows>(op).has_value();
}

bool check_ray_tracing(Validator& validator, const Instruction& instruction) {
    const SignatureView signature = *find_signature<rows>(instruction.op);
    const size_t hint = hint_position(instruction.op);
    return check_signature(validator, instruction, signature) && check_variables(validator, instruction, signature) &&
           (hint == 0 || check_reordering(validator, instruction, hint));
}

}  // namespace sheen::spirv::validate
