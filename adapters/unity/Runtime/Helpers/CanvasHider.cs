using UnityEngine;
using UnityEngine.UI;

namespace Gesso
{
    /// <summary>
    /// Hides a panel by switching off its Canvas. Unlike SetActive that keeps every mesh, so showing it again rebuilds
    /// nothing. The panel's scripts go on running, and it keeps its room in a layout.
    /// </summary>
    [AddComponentMenu("UI/Gesso/Canvas Hider"), DisallowMultipleComponent]
    [RequireComponent(typeof(Canvas), typeof(GraphicRaycaster), typeof(CanvasGroup))]
    public sealed class CanvasHider : MonoBehaviour
    {
        [SerializeField, HideInInspector] bool wasInteractable = true, blockedRaycasts = true;

        public bool Visible
        {
            get => GetComponent<Canvas>().enabled;
            set
            {
                if (value == Visible)
                    return;
                // A disabled Canvas alone would leave its buttons open to the keyboard and to nested raycasters.
                var group = GetComponent<CanvasGroup>();
                if (!value)
                    (wasInteractable, blockedRaycasts) = (group.interactable, group.blocksRaycasts);
                group.interactable = value && wasInteractable;
                group.blocksRaycasts = value && blockedRaycasts;
                GetComponent<Canvas>().enabled = value;
            }
        }
    }
}
