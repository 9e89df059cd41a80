using System.Collections.Generic;
using UnityEngine;
using UnityEngine.UI;

namespace Gesso
{
    /// <summary>
    /// Switches a camera off while this object's Graphic hides the whole screen. Use it only on a Graphic whose texture
    /// is opaque, which cannot be checked here. Camera.main does not find a camera that is off.
    /// </summary>
    [AddComponentMenu("UI/Gesso/Camera Cover"), DisallowMultipleComponent]
    public sealed class CameraCover : MonoBehaviour
    {
        const float Slack = 0.5f;

        static readonly List<CameraCover> Covering = new List<CameraCover>();

        [Tooltip("Left empty, it is the main camera.")]
        public Camera target;

        Camera hidden;

        void OnDisable() => Cover(null);

        void LateUpdate()
        {
            // Once another cover has switched the main camera off, only that cover knows it.
            Camera wanted = target != null ? target : MainCamera();
            Cover(wanted != null && HidesScreen(wanted) ? wanted : null);
        }

        static Camera MainCamera()
        {
            foreach (CameraCover cover in Covering)
            {
                if (cover.hidden != null && cover.hidden.CompareTag("MainCamera"))
                    return cover.hidden;
            }
            return Camera.main;
        }

        bool HidesScreen(Camera camera)
        {
            if (!TryGetComponent(out Graphic graphic) || !graphic.isActiveAndEnabled || graphic.canvas == null)
                return false;
            // Graphic.canvas skips disabled canvases, though they hide what they hold.
            for (Transform above = transform; above != null; above = above.parent)
            {
                if (above.TryGetComponent(out Canvas canvas) && !canvas.enabled)
                    return false;
            }
            Canvas root = graphic.canvas.rootCanvas;
            if (root.renderMode == RenderMode.WorldSpace ||
                (root.renderMode == RenderMode.ScreenSpaceCamera && root.worldCamera == camera))
                return false;
            CanvasRenderer drawn = graphic.canvasRenderer;
            return graphic.color.a * drawn.GetAlpha() * drawn.GetInheritedAlpha() >= 1 &&
                Holds(graphic.rectTransform, (RectTransform)root.transform);
        }

        static bool Holds(RectTransform outer, RectTransform inner)
        {
            Rect screen = inner.rect, own = outer.rect;
            for (int corner = 0; corner < 4; corner++)
            {
                Vector2 point = screen.min + screen.size * new Vector2(corner % 2, corner / 2);
                point = outer.InverseTransformPoint(inner.TransformPoint(point));
                Vector2 excess = Vector2.Max(own.min - point, point - own.max);
                if (!(excess.x <= Slack && excess.y <= Slack))
                    return false;
            }
            return true;
        }

        void Cover(Camera camera)
        {
            if (ReferenceEquals(camera, hidden))
                return;
            Covering.Remove(this);
            if (hidden != null && !IsCovered(hidden))
                hidden.enabled = true;
            // A camera that the game switched off is not ours to switch on later.
            hidden = camera != null && (camera.enabled || IsCovered(camera)) ? camera : null;
            if (hidden == null)
                return;
            Covering.Add(this);
            hidden.enabled = false;
        }

        static bool IsCovered(Camera camera)
        {
            foreach (CameraCover cover in Covering)
            {
                if (cover.hidden == camera)
                    return true;
            }
            return false;
        }
    }
}
