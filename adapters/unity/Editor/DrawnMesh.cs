using System;
using System.Reflection;
using UnityEngine;
using UnityEngine.UI;

namespace Gesso.Editor
{
    /// <summary>The box of what a CanvasRenderer draws, in its own space.</summary>
    internal struct DrawnMesh
    {
        const BindingFlags Methods = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        static readonly MethodInfo Populate =
            typeof(Graphic).GetMethod("OnPopulateMesh", Methods, null, new[] { typeof(VertexHelper) }, null);

        public Vector2 Min, Max;

        /// <summary>Null if it draws nothing.</summary>
        public static DrawnMesh? Of(CanvasRenderer renderer)
        {
            if (renderer.cull || renderer.materialCount == 0 || renderer.GetInheritedAlpha() <= 0 ||
                (renderer.cullTransparentMesh && renderer.GetAlpha() <= 0))
                return null;
            if (renderer.TryGetComponent(out Graphic graphic))
            {
                if (!graphic.enabled)
                    return null;
                // Text overrides UpdateGeometry only to skip it when there is no font.
                if (!Overrides(graphic, "Rebuild", typeof(CanvasUpdate)) &&
                    (graphic is Text || !Overrides(graphic, "UpdateGeometry")))
                    return Rebuilt(graphic);
            }
            // TextMeshPro and its like keep a mesh of their own.
            Mesh mesh = renderer.GetMesh();
            return mesh == null || mesh.vertexCount == 0
                ? null
                : new DrawnMesh { Min = mesh.bounds.min, Max = mesh.bounds.max };
        }

        static bool Overrides(Graphic graphic, string method, params Type[] parameters) =>
            graphic.GetType().GetMethod(method, Methods, null, parameters, null).DeclaringType != typeof(Graphic);

        /// <summary>Ordinary graphics all hand their renderers one scratch mesh, so GetMesh is not relied on.</summary>
        static DrawnMesh? Rebuilt(Graphic graphic)
        {
            using var vertices = new VertexHelper();
            if (graphic.rectTransform.rect.width >= 0 && graphic.rectTransform.rect.height >= 0)
                Populate.Invoke(graphic, new object[] { vertices });
            foreach (IMeshModifier effect in graphic.GetComponents<IMeshModifier>())
                effect.ModifyMesh(vertices);

            var box = new DrawnMesh { Min = Vector2.one * float.MaxValue, Max = Vector2.one * float.MinValue };
            bool shows = false;
            UIVertex vertex = default;
            for (int i = 0; i < vertices.currentVertCount; i++)
            {
                vertices.PopulateUIVertex(ref vertex, i);
                (box.Min, box.Max) = (Vector2.Min(box.Min, vertex.position), Vector2.Max(box.Max, vertex.position));
                shows |= vertex.color.a > 0 || !graphic.canvasRenderer.cullTransparentMesh;
            }
            return shows ? box : null;
        }
    }
}
