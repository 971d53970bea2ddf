#include "engine/collision/cooked_shape.h"

#include <optional>

#include "engine/collision/mass.h"
#include "engine/collision/mesh_triangles.h"
#include "engine/compute/in_parallel.h"
#include "engine/error.h"
#include "engine/mesh/on_host.h"

namespace topple {
namespace {

/// Gathers a shape's parts in the shape's own frame.
class Cook {
 public:
  explicit Cook(const Shape& shape) {
    if (const Pipeline* pipeline = pipeline_of(shape)) {
      cooked_.pipeline = *pipeline;
      return;
    }
    add(shape, {});
    if (!cooked_.pieces.empty()) move_to_mass_frame();
  }

  /// Adds its hulls to `hulls`.
  CookedShape serve(HullStore& hulls) && {
    for (const auto& [piece, polygons, origin] : hulls_)
      cooked_.pieces[piece].convex.hull = add_hull(hulls, polygons, origin);
    return std::move(cooked_);
  }

 private:
  struct HullPiece {
    std::size_t piece = 0;
    HullPolygons polygons;
    Vec3 origin;
  };

  void move_to_mass_frame() {
    const PrincipalAxes axes = principal_axes(mass_);
    cooked_.mass_frame = {narrow(mass_.centre), axes.rotation};
    cooked_.volume = mass_.volume;
    cooked_.inertia_per_mass = axes.inertia_per_mass;
    const Pose to_mass_frame = inverse(cooked_.mass_frame);
    for (CookedPiece& piece : cooked_.pieces) piece.pose = to_mass_frame * piece.pose;
    for (Triangle& triangle : cooked_.triangles) triangle = to_mass_frame * triangle;
  }

  void add(const Shape& shape, const Pose& pose) {
    std::visit([&](const auto& part) { add_part(part, pose); }, shape);
  }

  void add_part(const BoxShape& box, const Pose& pose) {
    add_primitive({ConvexType::box, box.size / 2}, length(box.size) / 2, pose);
  }

  void add_part(const SphereShape& sphere, const Pose& pose) {
    add_primitive({ConvexType::sphere, splat(sphere.radius)}, sphere.radius, pose);
  }

  void add_part(const CapsuleShape& capsule, const Pose& pose) {
    if (capsule.height < 0) throw InputError("a capsule's height must not be negative");
    const float reach = capsule.radius + capsule.height / 2;
    add_primitive({ConvexType::capsule, {capsule.radius, reach, capsule.radius}}, reach, pose);
  }

  void add_part(const CylinderShape& cylinder, const Pose& pose) {
    const Vec3 half{cylinder.radius, cylinder.height / 2, cylinder.radius};
    add_primitive({ConvexType::cylinder, half}, length(Vec3{half.x, half.y, 0}), pose);
  }

  void add_part(const HullShape& hull, const Pose& pose) {
    HullPolygons polygons = polygons_of(hull);
    const Mass mass = mass_of(polygons);
    const Vec3 origin = narrow(mass.centre);
    CookedPiece piece{{ConvexType::hull, {}}, pose * Pose{origin}, inner_radius_of(polygons, origin)};
    for (const Vec3& point : polygons.points) {
      piece.convex.half = max(piece.convex.half, abs(point - origin));
      piece.outer_radius = max(piece.outer_radius, length(point - origin));
    }
    hulls_.push_back({cooked_.pieces.size(), std::move(polygons), origin});
    add_piece(piece, pose * mass);
  }

  void add_part(const MeshShape& mesh, const Pose& pose) {
    std::vector<Triangle> triangles = mesh.pipeline ? triangles_of(listed_shape(mesh)) : triangles_of(mesh);
    for (Triangle& triangle : triangles) triangle = pose * triangle;
    if (cooked_.triangles.empty()) {
      cooked_.triangles = std::move(triangles);
    } else {
      cooked_.triangles.insert(cooked_.triangles.end(), triangles.begin(), triangles.end());
    }
  }

  void add_part(const CompoundShape& compound, const Pose& pose) {
    if (compound.parts.empty()) throw InputError("a compound needs at least one part");
    for (const ShapePart& part : compound.parts) add(part.shape, pose * part.pose);
  }

  void add_primitive(const Convex& convex, float outer_radius, const Pose& pose) {
    add_piece({convex, pose, least(convex.half), outer_radius}, pose * mass_of(convex));
  }

  void add_piece(const CookedPiece& piece, const Mass& mass) {
    if (!(piece.inner_radius > 0) || !is_finite(piece.outer_radius)) {
      throw InputError("a shape must have a finite size above 0 in every direction");
    }
    cooked_.pieces.push_back(piece);
    mass_ = mass_ + mass;
  }

  std::vector<HullPiece> hulls_;
  CookedShape cooked_;
  Mass mass_;
};

}  // namespace

CookedShape cook(const Shape& shape, HullStore& hulls) { return Cook(shape).serve(hulls); }

std::vector<CookedShape> cook_all(std::span<const Shape> shapes, HullStore& hulls) {
  std::vector<std::optional<Cook>> cooks(shapes.size());
  in_parallel(shapes.size(), shapes_per_core, [&](std::size_t i) { cooks[i].emplace(shapes[i]); });
  std::vector<CookedShape> cooked;
  cooked.reserve(shapes.size());
  for (std::optional<Cook>& each : cooks) cooked.push_back(std::move(each.value()).serve(hulls));
  return cooked;
}

bool can_cook(const Shape& shape) try {
  static_cast<void>(Cook(shape));
  return true;
} catch (const InputError&) {
  return false;
}

}  // namespace topple
