using UnityEngine;
using UnityEngine.UI;

namespace Gesso
{
    /// <summary>Takes the pointer as a clear Image would, but has no mesh and so no overdraw.</summary>
    [AddComponentMenu("UI/Gesso/Raycast Block"), RequireComponent(typeof(CanvasRenderer))]
    public sealed class RaycastBlock : Graphic
    {
        protected override void OnPopulateMesh(VertexHelper vh) => vh.Clear();
    }
}
